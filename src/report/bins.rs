//! Scores gathered into few enough groups to draw.

use std::ops::RangeInclusive;

use crate::Distribution;
use crate::model::Binning;
use crate::words::grouped;

/// Rarer scores than this do not widen a picture.
const VISIBLE: f64 = 1e-7;

pub struct Bins {
    pub ranges: Vec<RangeInclusive<i64>>,
    binning: Binning,
}

impl Bins {
    /// Bins of one round width, about `most` of them in all.
    #[cfg(feature = "plot")]
    pub fn spanning<'a>(all: impl IntoIterator<Item = &'a Distribution<f64>>, binning: Binning, most: i64) -> Self {
        Self::new(all, binning, VISIBLE, |scores, width| width * most > scores[scores.len() - 1] - scores[0])
    }

    /// The same for a small picture, which has no room for the tails.
    #[cfg(feature = "plot")]
    pub fn central(shares: &Distribution<f64>, binning: Binning, most: i64) -> Self {
        let tallest = shares.iter().map(|(_, share)| share).fold(0.0, f64::max);
        Self::new([shares], binning, tallest / 200.0, |scores, width| {
            width * most > scores[scores.len() - 1] - scores[0]
        })
    }

    /// Bins of one round width, at most `most` of which hold a score.
    pub fn filling(scores: &Distribution<f64>, binning: Binning, most: usize) -> Self {
        Self::new([scores], binning, VISIBLE, |scores, width| {
            scores.chunk_by(|a, b| a.div_euclid(width) == b.div_euclid(width)).count() <= most
        })
    }

    /// By digits there is a bin for each number of digits, whatever `fits` says.
    fn new<'a>(
        all: impl IntoIterator<Item = &'a Distribution<f64>>,
        binning: Binning,
        least_share: f64,
        fits: impl Fn(&[i64], i64) -> bool,
    ) -> Self {
        let visible = all.into_iter().flat_map(Distribution::iter).filter(|&(_, chance)| chance >= least_share);
        let mut scores: Vec<i64> = visible.map(|(score, _)| score).collect();
        scores.extend(scores.is_empty().then_some(0));
        scores.sort_unstable();
        let (low, high) = (scores[0], scores[scores.len() - 1]);
        let ranges = if binning == Binning::Digits {
            let decades = (0..=high.checked_ilog10().unwrap_or(0)).map(|power| 10_i64.pow(power));
            [0..=0].into_iter().chain(decades.map(|least| least..=10 * least - 1)).collect()
        } else {
            let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|width| width * 10_i64.pow(power)));
            let width = widths.find(|&width| fits(&scores, width)).unwrap_or(1);
            (low.div_euclid(width)..=high.div_euclid(width)).map(|bin| bin * width..=(bin + 1) * width - 1).collect()
        };
        Self { ranges, binning }
    }

    pub fn weights(&self, scores: &Distribution<f64>) -> Vec<f64> {
        let mut weights = vec![0.0; self.ranges.len()];
        for (score, chance) in scores.iter() {
            let bin = self.ranges.partition_point(|range| *range.end() < score);
            if self.ranges.get(bin).is_some_and(|range| range.contains(&score)) {
                weights[bin] += chance;
            }
        }
        weights
    }

    pub fn label(&self, bin: usize) -> String {
        match (self.binning, bin, self.ranges[bin].clone().into_inner()) {
            (Binning::Digits, 1, _) => "1 digit".into(),
            (Binning::Digits, 2.., _) => format!("{bin} digits"),
            (_, _, (low, high)) if low == high => grouped(low),
            (_, _, (low, high)) => format!("{} to {}", grouped(low), grouped(high)),
        }
    }

    /// Where a bin starts and ends on an axis.
    #[cfg(feature = "plot")]
    pub fn extent(&self, bin: usize) -> std::ops::Range<f64> {
        let (low, high) = if self.binning == Binning::Digits {
            (bin as i64, bin as i64)
        } else {
            self.ranges[bin].clone().into_inner()
        };
        low as f64 - 0.5..high as f64 + 0.5
    }

    /// What that axis measures.
    #[cfg(feature = "plot")]
    pub fn axis(&self, score: &str) -> String {
        match (self.binning, self.ranges[0].clone().count()) {
            (Binning::Digits, _) => "Digits in the score (0 is a cleared board)".into(),
            (_, 1) => score.into(),
            (_, width) => format!("{score}, in groups of {width}"),
        }
    }
}
