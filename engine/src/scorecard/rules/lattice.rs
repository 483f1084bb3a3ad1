//! Every set of faces that some of the dice can show, and how each leads to the next.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The faces of some dice, in no order. [`Rules::faces`](super::Rules::faces) spells them out.
///
/// A set with more dice is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Faces(pub(in crate::scorecard) u16);

impl Faces {
    /// No dice.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub(in crate::scorecard) fn index(self) -> usize {
        self.0.into()
    }
}

/// Sets in a row that have as many different faces, and so as many sets with one die fewer.
#[derive(Debug)]
pub struct Tier {
    pub first: usize,
    pub width: usize,
    /// Those smaller sets, for each in turn.
    pub smaller: Vec<Faces>,
}

/// Five dice of six sides have 462 sets. The last 252 have all five, and are the throws.
#[derive(Debug)]
pub struct Lattice {
    pub sides: usize,
    /// Each in rising order.
    faces: Vec<Vec<u8>>,
    /// For each set that is no throw, and each face: that set with one more die.
    pub larger: Vec<Faces>,
    /// Every set but the empty one.
    pub tiers: Vec<Tier>,
    /// For each set, the throws that the other dice make of it. Their faces are the digits of a place in this list.
    outcomes: Vec<Vec<Faces>>,
    /// The chance of each throw, with all the dice.
    pub chances: Vec<f64>,
    pub throws: Range<usize>,
    /// For each face, the throw that shows nothing else.
    pub alike: Vec<Faces>,
}

impl Lattice {
    pub fn new(dice: u8, sides: u8) -> Self {
        let mut faces = vec![Vec::new()];
        let mut first_throw = 0;
        for _ in 0..dice {
            let next = with_one_more(&faces[first_throw..], sides);
            first_throw = faces.len();
            faces.extend(next);
        }
        let places: FxHashMap<&Vec<u8>, Faces> = faces.iter().zip((0..).map(Faces)).collect();
        let mut larger = Vec::new();
        let mut smaller = vec![Vec::new(); faces.len()];
        for (fewer, set) in faces[..first_throw].iter().zip((0..).map(Faces)) {
            for face in 1..=sides {
                let mut more = [&fewer[..], &[face]].concat();
                more.sort_unstable();
                larger.push(places[&more]);
                smaller[places[&more].index()].push(set);
            }
        }
        let outcomes = outcomes(&larger, sides.into(), faces.len());
        let mut ways = vec![0.0; faces.len()];
        outcomes[0].iter().for_each(|throw| ways[throw.index()] += 1.0);
        Self {
            sides: sides.into(),
            larger,
            tiers: tiers(&smaller),
            chances: ways[first_throw..].iter().map(|ways| ways / outcomes[0].len() as f64).collect(),
            outcomes,
            throws: first_throw..faces.len(),
            alike: (1..=sides).map(|face| places[&vec![face; dice.into()]]).collect(),
            faces,
        }
    }

    #[inline(always)]
    pub fn faces(&self, set: Faces) -> &[u8] {
        &self.faces[set.index()]
    }

    #[inline(always)]
    pub fn is_throw(&self, set: Faces) -> bool {
        set.index() >= self.throws.start
    }

    /// The place of a throw among the throws.
    #[inline(always)]
    pub fn place(&self, throw: Faces) -> usize {
        throw.index() - self.throws.start
    }

    pub fn all_throws(&self) -> impl Iterator<Item = Faces> + use<> {
        self.throws.clone().map(|set| Faces(set as u16))
    }

    #[inline(always)]
    pub fn outcomes(&self, kept: Faces) -> &[Faces] {
        &self.outcomes[kept.index()]
    }

    #[inline(always)]
    pub fn with(&self, set: Faces, face: u8) -> Faces {
        self.larger[set.index() * self.sides + usize::from(face - 1)]
    }

    /// The dice of `set` whose places have their bits set in `chosen`.
    #[inline]
    pub fn part(&self, set: Faces, chosen: usize) -> Faces {
        let places = self.faces(set).iter().enumerate().filter(|(place, _)| chosen >> place & 1 == 1);
        places.fold(Faces::NONE, |part, (_, &face)| self.with(part, face))
    }

    /// Each set within this one, from itself down to none.
    pub fn parts(&self, set: Faces) -> Vec<Faces> {
        let mut parts: Vec<Faces> = (0..1 << self.faces(set).len()).map(|chosen| self.part(set, chosen)).collect();
        parts.sort_unstable_by(|a, b| b.cmp(a));
        parts.dedup();
        parts
    }
}

fn outcomes(larger: &[Faces], sides: usize, sets: usize) -> Vec<Vec<Faces>> {
    let mut outcomes: Vec<Vec<Faces>> = (0..sets).map(|set| vec![Faces(set as u16)]).collect();
    for (set, larger) in larger.chunks(sides).enumerate().rev() {
        outcomes[set] = larger.iter().flat_map(|larger| &outcomes[larger.index()]).copied().collect();
    }
    outcomes
}

fn tiers(smaller: &[Vec<Faces>]) -> Vec<Tier> {
    let mut first = 1;
    let tier = |sets: &[Vec<Faces>]| {
        first += sets.len();
        Tier { first: first - sets.len(), width: sets[0].len(), smaller: sets.concat() }
    };
    smaller[1..].chunk_by(|a, b| a.len() == b.len()).map(tier).collect()
}

/// Those with as many different faces come together, which makes the tiers long.
fn with_one_more(sets: &[Vec<u8>], sides: u8) -> Vec<Vec<u8>> {
    let mut larger = Vec::new();
    for set in sets {
        let highest = set.last().copied().unwrap_or(1);
        larger.extend((highest..=sides).map(|face| [&set[..], &[face]].concat()));
    }
    larger.sort_by_cached_key(|set| (set.chunk_by(u8::eq).count(), set.clone()));
    larger
}
