//! Lines over the size of the board, on a log scale.

use plotters::coord::Shift;
use plotters::prelude::*;
use queenside::Result;

use crate::cannot_draw;

const PANEL: (u32, u32) = (520, 380);
const FONT: &str = "sans-serif";
const LEGEND_LINE: i32 = 21;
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

pub(crate) struct Series {
    pub name: String,
    /// Its colour and shape.
    pub style: usize,
    pub points: Vec<(i32, f64)>,
}

pub(crate) struct Plot {
    pub title: &'static str,
    pub series: Vec<Series>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

impl Series {
    fn marker(&self) -> Polygon<(i32, i32)> {
        Polygon::new(SHAPES[self.style], COLOURS[self.style].filled())
    }
}

impl Plot {
    /// The legend goes below, where no line can run through it.
    fn draw(&self, area: &Area, [first, last]: [i32; 2]) -> Drawn {
        let (area, below) = &area.split_vertically(PANEL.1);
        for (line, series) in (0..).zip(&self.series) {
            let name = Text::new(series.name.clone(), (14, -7), (FONT, 17));
            below.draw(&(EmptyElement::at((72, LEGEND_LINE * line + 6)) + series.marker() + name))?;
        }
        let logs = || self.series.iter().flat_map(|series| &series.points).map(|point| point.1.log10());
        let (low, high) =
            (logs().reduce(f64::min).unwrap_or(0.0).floor(), logs().reduce(f64::max).unwrap_or(0.0).floor() + 1.0);
        // Three decades at least, which puts the ticks on whole powers.
        let high = high.max(low + 3.0);
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, (FONT, 22))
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
        for series in &self.series {
            let points = || series.points.iter().map(|&(n, value)| (n, value.log10()));
            chart.draw_series(LineSeries::new(points(), COLOURS[series.style].stroke_width(2)))?;
            chart.draw_series(points().map(|point| EmptyElement::at(point) + series.marker()))?;
        }
        Ok(())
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

/// As SVG.
pub(crate) fn side_by_side(plots: &[Plot], sizes: impl Iterator<Item = usize> + Clone) -> Result<String> {
    let range = [sizes.clone().min(), sizes.max()].map(|n| n.unwrap_or(0) as i32);
    let lines = plots.iter().map(|plot| plot.series.len() as u32).max().unwrap_or(0);
    let (mut svg, size) = (String::new(), (PANEL.0 * plots.len() as u32, PANEL.1 + LEGEND_LINE as u32 * lines + 8));
    let mut draw = || -> Drawn {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&WHITE)?;
        root.split_evenly((1, plots.len())).iter().zip(plots).try_for_each(|(area, plot)| plot.draw(area, range))?;
        Ok(root.present()?)
    };
    draw().map_err(cannot_draw)?;
    Ok(svg)
}
