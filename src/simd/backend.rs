//! Choosing a back end at run time.

use core::{fmt, str::FromStr};

use super::Portable;
#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use super::x86::{Avx2, Avx512};

/// An instruction set that the engine can run on. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// AVX-512 with VBMI2 and vector population counts: Ice Lake, Zen 4 and later.
    Avx512,
    /// AVX2 with BMI2: Haswell, Zen and later.
    Avx2,
    /// Every 64-bit Arm CPU.
    Neon,
    /// Any CPU.
    Portable,
}

impl Backend {
    /// Every back end, fastest first.
    pub const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// Whether this CPU can run the back end.
    pub fn is_available(self) -> bool {
        Cpu::with(self).is_some()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not that of a back end which this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownBackend;

impl fmt::Display for UnknownBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this CPU runs only these back ends:")?;
        Backend::available().try_for_each(|backend| write!(f, " {backend}"))
    }
}

impl core::error::Error for UnknownBackend {}

impl FromStr for Backend {
    type Err = UnknownBackend;

    /// Reads the name of an available back end.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::available().find(|it| it.name().eq_ignore_ascii_case(name)).ok_or(UnknownBackend)
    }
}

/// A back end, with the proof that the CPU has it.
#[derive(Clone, Copy)]
pub enum Cpu {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(Avx512),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable(Portable),
}

impl Cpu {
    /// The wanted back end if the CPU has it, or else the fastest.
    pub fn choose(wanted: Option<Backend>) -> Self {
        wanted
            .into_iter()
            .chain(Backend::ALL)
            .find_map(Self::with)
            .unwrap_or(Self::Portable(Portable))
    }

    fn with(backend: Backend) -> Option<Self> {
        match backend {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => Some(Self::Neon(Neon)),
            Backend::Portable => Some(Self::Portable(Portable)),
            _ => None,
        }
    }
}

/// Evaluates an expression that is generic over `Isa` with a [`Cpu`]'s back end.
macro_rules! dispatch {
    ($cpu:expr, $isa:ident => $body:expr) => {
        match $cpu {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::simd::Cpu::Avx512($isa) => $body,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::simd::Cpu::Avx2($isa) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Cpu::Neon($isa) => $body,
            $crate::simd::Cpu::Portable($isa) => $body,
        }
    };
}
pub(crate) use dispatch;
