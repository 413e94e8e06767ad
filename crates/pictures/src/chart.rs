//! Growth charts, on a log scale.

use plotters::coord::Shift;
use plotters::prelude::*;
use queenside::{Error, Measured, Result};

const PANEL: (u32, u32) = (520, 400);
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(0xdd, 0xdd, 0xdd);

/// Mid tones, which show on light and on dark. Each series has a shape of its own too.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0x2f, 0x9e, 0x77),
    RGBColor(0x3f, 0x88, 0xe0),
    RGBColor(0xe0, 0x7b, 0x24),
    RGBColor(0xb0, 0x68, 0xc8),
    RGBColor(0x8a, 0x94, 0x98),
];
const SHAPES: [&[(i32, i32)]; 5] = [
    &[(-4, -2), (-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];

/// One panel of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    /// Solutions, classes and nodes, beside N! and N^N.
    Counts,
    /// The time of each engine.
    Seconds,
}

/// A name, and the logarithm at each size. The first series has the first colour, and is listed last.
type Series = (String, Vec<(i32, f64)>);

impl Panel {
    fn series(self, sizes: &[Measured]) -> Vec<Series> {
        let series = |name: &str, value: &dyn Fn(&Measured) -> Option<f64>| {
            let left_out =
                sizes.iter().find(|size| value(size).is_none()).map(|size| format!(" (left out from {})", size.n));
            let point = |size: &Measured| Some((size.n as i32, value(size).filter(|&value| value > 0.0)?.log10()));
            (format!("{name}{}", left_out.unwrap_or_default()), sizes.iter().filter_map(point).collect())
        };
        match self {
            Self::Counts => vec![
                series("unique solutions", &|size| Some(size.unique? as f64)),
                series("solutions", &|size| Some(size.solutions? as f64)),
                series("nodes of the search", &|size| Some(size.nodes()? as f64)),
                series("N!", &|size| size.factorial.parse().ok()),
                series("N^N", &|size| size.power.parse().ok()),
            ],
            Self::Seconds => {
                let engines = sizes.iter().take(1).flat_map(|size| size.seconds.iter().enumerate().rev());
                engines.map(|(index, (engine, _))| series(engine.name(), &|size| size.seconds[index].1)).collect()
            }
        }
    }

    fn draw(self, area: &DrawingArea<SVGBackend, Shift>, sizes: &[Measured]) -> Result<(), Box<dyn std::error::Error>> {
        let all = self.series(sizes);
        let logs = || all.iter().flat_map(|series| &series.1).map(|point| point.1);
        let (low, high) =
            (logs().reduce(f64::min).unwrap_or(0.0).floor(), logs().reduce(f64::max).unwrap_or(0.0).floor() + 1.0);
        // Three decades at least, which leaves room for the legend and puts the ticks on whole powers.
        let high = high.max(low + 3.0);
        let (first, last) =
            (sizes.first().map_or(0, |size| size.n as i32), sizes.last().map_or(0, |size| size.n as i32));
        let title = if self == Self::Counts { "How many" } else { "Seconds to count them" };
        let mut chart = ChartBuilder::on(area)
            .caption(title, (FONT, 22))
            .margin(16)
            .x_label_area_size(42)
            .y_label_area_size(44)
            .build_cartesian_2d(first..last.max(first + 1), low..high)?;
        chart
            .configure_mesh()
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(COLOURS[4])
            .x_labels(12)
            .y_labels(((high - low) as usize + 1).min(10))
            .y_label_formatter(&|&log| power_of_ten(log))
            .x_desc("N")
            .label_style((FONT, 17))
            .draw()?;
        for (index, (name, points)) in all.into_iter().enumerate().rev() {
            let (colour, shape) = (COLOURS[index], SHAPES[index]);
            let marker = move || Polygon::new(shape, colour.filled());
            chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
            let markers = points.into_iter().map(|point| EmptyElement::at(point) + marker());
            chart.draw_series(markers)?.label(name).legend(move |(x, y)| EmptyElement::at((x + 8, y)) + marker());
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).legend_area_size(22).label_font((FONT, 17));
        Ok(legend.draw()?)
    }
}

/// The label of a tick at this logarithm, if it is a whole one.
fn power_of_ten(log: f64) -> String {
    let raised =
        |digit: char| digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    match log.round() as i32 {
        whole if (log - f64::from(whole)).abs() > 0.01 => String::new(),
        0 => "1".into(),
        whole => format!("10{}", whole.to_string().chars().map(raised).collect::<String>()),
    }
}

/// Draws panels side by side, as SVG.
///
/// # Errors
/// If the chart cannot be drawn.
pub fn chart(sizes: &[Measured], panels: &[Panel]) -> Result<String> {
    let mut svg = String::new();
    let mut draw = || -> Result<(), Box<dyn std::error::Error>> {
        let root = SVGBackend::with_string(&mut svg, (PANEL.0 * panels.len() as u32, PANEL.1)).into_drawing_area();
        root.fill(&WHITE)?;
        root.split_evenly((1, panels.len()))
            .iter()
            .zip(panels)
            .try_for_each(|(area, panel)| panel.draw(area, sizes))?;
        Ok(root.present()?)
    };
    draw().map_err(|error| Error::Invalid(format!("cannot draw the chart: {error}")))?;
    Ok(svg)
}
