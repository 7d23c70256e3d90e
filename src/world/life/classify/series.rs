//! Reading the counts of a pattern, generation by generation.

/// The length of the longest tail that is one stretch three times or more, and of that stretch:
/// the Z algorithm, run from the end.
pub fn repeating_tail<T: PartialEq>(series: &[T]) -> (usize, usize) {
    let from_end = |index: usize| &series[series.len() - 1 - index];
    let mut matched = vec![0; series.len()];
    let mut start = 0;
    let mut end = 0;
    let mut longest = (0, 0);
    for period in 1..series.len() {
        let mut length = if period < end { matched[period - start].min(end - period) } else { 0 };
        while period + length < series.len() && from_end(length) == from_end(period + length) {
            length += 1;
        }
        matched[period] = length;
        if period + length > end {
            start = period;
            end = period + length;
        }
        if length >= 2 * period && period + length > longest.0 {
            longest = (period + length, period);
        }
    }
    longest
}

/// The rise in the mean population over the last half of the generations, over the quarter before,
/// and over the eighth before that.
pub fn rises<T>(series: &[T], population: impl Fn(&T) -> u64) -> [f64; 3] {
    let mean_before = |end: usize| {
        let stretch = &series[end * 3 / 4..end];
        stretch.iter().map(|item| population(item) as f64).sum::<f64>()
            / stretch.len().max(1) as f64
    };
    let means = [1, 2, 4, 8].map(|part| mean_before(series.len() / part));
    [0, 1, 2].map(|index| means[index] - means[index + 1])
}
