//! Choosing the instructions that a kernel runs on.

use std::fmt;
use std::str::FromStr;

use super::Job;
use crate::{Error, Result};

/// The code that plays the games. Every back end gives the same results for a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    /// 512-bit vectors, on x86-64.
    Avx512,
    /// 256-bit vectors, on x86-64.
    Avx2,
    /// 128-bit vectors, on aarch64.
    Neon,
    /// The same kernels in ordinary Rust, for any CPU.
    Portable,
    /// No kernel: the plain game, one at a time.
    Plain,
    /// 128-bit vectors, in WebAssembly that was built with them.
    Simd128,
}

impl Backend {
    const ALL: [Self; 6] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Portable, Self::Plain];

    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// The fastest back end that this CPU can run.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::is_available(),
            Self::Neon => cfg!(target_arch = "aarch64"),
            Self::Simd128 => cfg!(target_feature = "simd128"),
            _ => matches!(self, Self::Portable | Self::Plain),
        }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        if self.is_available() { Ok(self) } else { Err(Self::refusal(&self.to_string())) }
    }

    fn refusal(name: &str) -> Error {
        let names: Vec<String> = Self::available().map(|backend| backend.to_string()).collect();
        Error::setting(format!("this CPU has no back end `{name}`; it has {}", names.join(", ")))
    }

    /// Compiles plain loops with this back end's instructions. `work` must be `#[inline(always)]`, like a [`Job`].
    #[inline]
    pub(crate) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        struct Loops<F>(F);

        impl<T, F: FnOnce() -> T> Job for Loops<F> {
            type Output = T;

            #[inline(always)]
            fn run<R: super::Register>(self) -> T {
                self.0()
            }
        }

        self.run(Loops(work))
    }

    /// Runs the job on this back end's registers, or on portable ones where it has none.
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            // SAFETY: the guard has just seen the CPU features that the function enables.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 if self.is_available() => unsafe { super::avx512::run(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 if self.is_available() => unsafe { super::avx2::run(job) },
            #[cfg(target_arch = "aarch64")]
            Self::Neon => job.run::<super::neon::Neon>(),
            // A page has no use for a second copy of every kernel.
            #[cfg(target_feature = "simd128")]
            _ => job.run::<super::simd128::Simd128>(),
            #[cfg(not(target_feature = "simd128"))]
            _ => job.run::<super::portable::Portable>(),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
            Self::Plain => "plain",
        })
    }
}

impl FromStr for Backend {
    type Err = Error;

    /// Finds an available back end by its name.
    fn from_str(name: &str) -> Result<Self> {
        let named = |backend: &Self| backend.to_string().eq_ignore_ascii_case(name);
        Self::available().find(named).ok_or_else(|| Self::refusal(name))
    }
}
