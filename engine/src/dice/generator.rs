//! Where each game's generator starts.

use rand_pcg::Pcg32;

/// 2⁶⁴ over the golden ratio. It spreads neighbouring numbers apart before they are mixed.
pub(super) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) const MIXER: u64 = 0xd6e8_feb8_6659_fd93;

/// A one-to-one hash. It shifts by 32 only, which costs nothing in lanes split into two words.
#[inline]
fn mix(mut value: u64) -> u64 {
    for _ in 0..2 {
        value = (value ^ value >> 32).wrapping_mul(MIXER);
    }
    value ^ value >> 32
}

/// A seed, hashed. It picks the generator's stream too, so two seeds share no game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeedKey {
    offset: u64,
    pub(super) stream: u64,
}

impl SeedKey {
    pub fn new(seed: u64) -> Self {
        let offset = mix(seed.wrapping_add(SPREAD));
        Self { offset, stream: mix(offset.wrapping_add(SPREAD)) >> 1 }
    }

    #[inline]
    pub(super) fn unmixed(self, game: u64) -> u64 {
        game.wrapping_mul(SPREAD).wrapping_add(self.offset)
    }

    #[inline]
    pub fn generator(self, game: u64) -> Pcg32 {
        self.resume(mix(self.unmixed(game)))
    }

    /// The generator that is at this state.
    #[inline]
    pub fn resume(self, state: u64) -> Pcg32 {
        Pcg32::from_state(state, self.stream)
    }
}

/// A generator split off from another, which it leaves where it was.
#[derive(Clone, Copy)]
pub(crate) enum Branch {
    /// More faces for a turn that outlasts its first word.
    Words,
    /// A turn's gambles.
    Luck,
    /// A random move for one throw of a word.
    Pick { faces_left: u32 },
}

impl Branch {
    #[inline]
    pub(super) fn salt(self) -> u64 {
        match self {
            Self::Words => u64::from_be_bytes(*b"sim/word"),
            Self::Luck => u64::from_be_bytes(*b"sim/luck"),
            Self::Pick { faces_left } => u64::from_be_bytes(*b"sim/pick") + u64::from(faces_left),
        }
    }

    #[inline]
    pub(super) fn of(self, generator: &Pcg32) -> Pcg32 {
        Pcg32::from_state(mix(generator.state() ^ self.salt()), generator.stream())
    }
}
