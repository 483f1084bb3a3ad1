//! The faces that lie on the table.

pub(crate) const MOST_DICE: usize = 8;

/// The faces of one throw, or of the dice kept from it. A face is its place on the die, from 1,
/// which [`Rules::face_name`](crate::jeopardy::Rules::face_name) turns into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    faces: [u8; MOST_DICE],
    len: u8,
}

impl Throw {
    /// The faces, in the order thrown.
    pub fn faces(&self) -> &[u8] {
        &self.faces[..self.len.into()]
    }

    /// Any past [`MOST_DICE`] are left out.
    #[inline]
    pub(crate) fn of(faces: impl IntoIterator<Item = u8>) -> Self {
        let mut throw = Self::default();
        faces.into_iter().take(MOST_DICE).for_each(|face| throw.push(face));
        throw
    }

    #[inline]
    pub(crate) fn push(&mut self, face: u8) {
        self.faces[usize::from(self.len)] = face;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn sorted(mut self) -> Self {
        self.faces[..self.len.into()].sort_unstable();
        self
    }

    /// Every way to part the dice in two, the first part not empty.
    pub(crate) fn parts(self) -> impl Iterator<Item = [Self; 2]> {
        (1..1_u32 << self.len).map(move |chosen| {
            let mut parts = [Self::default(); 2];
            self.faces().iter().zip(0..).for_each(|(&face, die)| parts[(!chosen >> die & 1) as usize].push(face));
            parts
        })
    }

    /// Every sorted throw of so many dice, in order of [`Throw::rank`].
    pub(super) fn all(dice: u8, faces: u8) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::of((0..dice).map(|_| 1))), move |throw| {
            let ceiling = |die: usize| throw.faces().get(die + 1).copied().unwrap_or(faces);
            let die = (0..dice.into()).find(|&die| throw.faces[die] < ceiling(die))?;
            let mut next = *throw;
            next.faces[..die].fill(1);
            next.faces[die] += 1;
            Some(next)
        })
    }

    /// How many sorted throws there are.
    pub(super) fn count(dice: u8, faces: usize) -> usize {
        binomial(faces + usize::from(dice) - 1, dice.into()).try_into().unwrap_or(usize::MAX)
    }

    /// The place of a sorted throw among all of its size.
    ///
    /// Adding each die's place to its face makes the faces distinct, and sets of distinct numbers are
    /// counted by sums of binomials: 2 2 4 becomes {1, 2, 5}, whose rank is C(1,1) + C(2,2) + C(5,3) = 12.
    #[inline]
    pub(super) fn rank(self) -> usize {
        self.faces().iter().enumerate().map(|(die, &face)| BINOMIALS[die][usize::from(face)] as usize).sum()
    }
}

pub(super) const MOST_FACES: usize = 100;

const fn binomial(of: usize, chosen: usize) -> u64 {
    match chosen {
        0 => 1,
        _ => binomial(of, chosen - 1) * (of + 1).saturating_sub(chosen) as u64 / chosen as u64,
    }
}

/// What each die adds to a rank, by its face.
static BINOMIALS: [[u64; MOST_FACES + 1]; MOST_DICE] = {
    let (mut table, mut at) = ([[0; MOST_FACES + 1]; MOST_DICE], 0);
    while at < MOST_DICE * MOST_FACES {
        let (die, face) = (at / MOST_FACES, at % MOST_FACES);
        table[die][face + 1] = binomial(face + die, die + 1);
        at += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_sorted_throws() {
        assert_eq!(Throw::of([2, 2, 4]).rank(), 12);
        for (dice, faces) in [(1, 100), (3, 1), (6, 6), (8, 4)] {
            assert!(Throw::all(dice, faces).map(Throw::rank).eq(0..Throw::count(dice, faces.into())));
        }
    }
}
