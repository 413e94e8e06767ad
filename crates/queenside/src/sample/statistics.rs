//! Means of independent runs, and their errors.

/// Student's 97.5% point, to within 3%.
pub(crate) fn student(freedom: f64) -> f64 {
    let freedom = freedom.max(1.0);
    1.96 + 2.8 / freedom + 7.9 / freedom.powi(3)
}

/// The mean of some values that are not all 0.
pub(super) struct Mean {
    pub value: f64,
    /// The standard error, as a share of the value.
    pub error: f64,
    /// How many equal runs would say as much. It is near 1 where a lucky run outweighs the others.
    pub worth: f64,
}

impl Mean {
    /// Each run is a value and how much it counts. There must be two.
    pub fn of(runs: &[(f64, f64)]) -> Option<Self> {
        let sum = |term: &dyn Fn(f64, f64) -> f64| runs.iter().map(|&(value, weight)| term(value, weight)).sum::<f64>();
        let total = sum(&|_, weight| weight);
        let mean = Some(sum(&|value, weight| value * weight / total)).filter(|&mean| mean > 0.0)?;
        let freedom = 1.0 - sum(&|_, weight| (weight / total).powi(2));
        let variance = sum(&|value, weight| ((value / mean - 1.0) * weight / total).powi(2)) / freedom;
        let worth = 1.0 / sum(&|value, weight| (value / mean * weight / total).powi(2));
        Some(Self { value: mean, error: variance.sqrt(), worth })
    }

    /// The 95% range reaches this many times above the value, and as many below.
    pub fn factor(&self) -> f64 {
        (student(self.worth - 1.0) * self.error).exp()
    }
}
