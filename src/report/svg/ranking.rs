//! The picture that suits a comparison.

use std::io;

use super::Layout;
use super::distribution::stacked;
use super::round_robin::round_robin;
use super::side_by_side::side_by_side;
use crate::Measure;
use crate::report::text::subject;
use crate::study::Ranking;

pub fn ranking(ranking: &Ranking, layout: Layout) -> io::Result<String> {
    let title = format!("{}: {}", ranking.setup.title, subject(ranking));
    let seed = ranking.sampling.map(|run| format!("seed {}; ", run.seed)).unwrap_or_default();
    let titles = [title.as_str(), &format!("{seed}{}", ranking.setup.shown_rules())];
    let has_scores = ranking.rows.iter().all(|row| row.counts.is_some() || row.exact_scores.is_some());
    match (ranking.measure, ranking.head_to_head()) {
        _ if layout == Layout::Narrow => side_by_side(ranking, titles, layout),
        (Measure::MeanScore | Measure::ClearRate | Measure::TargetRate, _) if has_scores => stacked(ranking, titles),
        (_, Some(rates)) => round_robin(ranking, &rates, titles),
        (_, None) => side_by_side(ranking, titles, layout),
    }
}
