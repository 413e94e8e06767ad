//! Ascending numbers as ranges, in the form that `sbatch --array` takes.

/// Such as `3` and `5-9`.
pub fn ranges(numbers: &[usize]) -> Vec<String> {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect()
}
