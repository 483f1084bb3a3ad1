//! A scorecard between turns.

/// Some boxes: a bit for each place on the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxSet(pub u32);

impl BoxSet {
    #[inline(always)]
    pub fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn with(self, place: usize) -> Self {
        Self(self.0 | 1 << place)
    }

    #[inline(always)]
    pub fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline(always)]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    pub fn only_first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}

impl Iterator for BoxSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl FromIterator<usize> for BoxSet {
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        places.into_iter().fold(Self::default(), Self::with)
    }
}

/// All that matters of the boxes filled so far. [`Rules::blank`](super::Rules::blank) gives the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scorecard {
    pub(in crate::scorecard) filled: BoxSet,
    pub(in crate::scorecard) upper: u16,
    /// Whether the joker box holds more than 0.
    pub(in crate::scorecard) earns_joker_points: bool,
    pub(in crate::scorecard) score: u32,
}

impl Scorecard {
    /// Whether the box at this place, counted from 0, is filled.
    pub fn is_filled(self, place: usize) -> bool {
        place < u32::BITS as usize && self.filled.contains(place)
    }

    /// How many boxes are filled.
    pub fn turns_taken(self) -> usize {
        self.filled.len()
    }

    /// The total of the upper boxes, without the bonus.
    pub fn upper(self) -> u32 {
        self.upper.into()
    }

    /// Whether the joker box holds more than 0, so that a joker gains any joker points.
    pub fn earns_joker_points(self) -> bool {
        self.earns_joker_points
    }

    /// All the points so far.
    pub fn score(self) -> u32 {
        self.score
    }
}

/// Points written in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// The box's place on the card, counted from 0.
    pub place: usize,
    /// What it holds.
    pub points: u32,
}
