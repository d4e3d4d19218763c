//! The weights file, which is used in place.
#![allow(unsafe_code)]

use core::fmt;

use super::SHAPES;
use crate::search::ordering::{ROWS, SERIES, TERMS};

/// The hidden units of one octant of the board.
pub const CHANNELS: usize = 16;
/// Numbers of legal moves from this one up share a weight.
pub const MOST_MOVES: usize = 31;
/// ProbCut's probes are shallower than this.
pub const PROBE_DEPTHS: usize = 16;
/// The entries that lookups could reach, whatever their 16-bit indices.
const REACH: usize = SHAPES[11].offset + (1 << 16);

/// A value for each hidden unit of two octants.
pub type Units<T> = [T; 2 * CHANNELS];

/// The part of the network that depends on the number of empties. A hidden unit is fully on at
/// 256, and an output weight is in 16ths of a disc.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Stage {
    /// The octants' biases.
    pub bias: Units<i16>,
    /// The octants' output weights.
    pub output: Units<i16>,
    /// The biases of the units that see the whole board.
    pub board_bias: Units<i16>,
    /// Their output weights.
    pub board_output: Units<i16>,
}

/// How far a deep search strays from a shallow one: standard deviations, in score units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Errors {
    /// By empties and the shallow depth, against a search a little deeper.
    pub midgame: [[u8; PROBE_DEPTHS]; 64],
    /// The factor on `midgame` for each difference in depth, in 64ths.
    pub growth: [u8; 64],
    /// By empties and the shallow depth, against the exact result.
    pub ending: [[u8; PROBE_DEPTHS]; 64],
}

/// Everything that training fits. Its bytes, little-endian, are the weights file.
#[repr(C)]
pub struct Model {
    /// [`Model::MAGIC`].
    pub magic: [u8; 8],
    /// [`Model::VERSION`].
    pub version: u32,
    /// The CRC-32 of all that follows.
    pub checksum: u32,
    /// Zeros, which start each table on a cache line.
    pub padding: [u8; 48],
    /// The move ordering's weights.
    pub ordering: [[[i32; TERMS]; ROWS]; SERIES],
    /// ProbCut's margins.
    pub errors: Errors,
    /// The rest of the network, by empties.
    pub stages: [Stage; 64],
    /// The output's bias by empties, in score units.
    pub tempo: [i16; 64],
    /// What each number of legal moves adds to the hidden units.
    pub mobility: [Units<i16>; MOST_MOVES + 1],
    /// What each shape's contents add to the hidden units. The tail is padding.
    pub patterns: [Units<i8>; REACH],
}

const _: () = assert!(cfg!(target_endian = "little") && size_of::<Model>() <= 8_000_000);

impl Model {
    /// The first bytes of a weights file.
    pub const MAGIC: [u8; 8] = *b"OUTFLANK";
    /// The version of the layout.
    pub const VERSION: u32 = 1;
    /// Where the checksummed bytes start.
    pub const HEADER_BYTES: usize = 16;

    /// The contents of the weights file.
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: the struct is integers without padding.
        unsafe { core::slice::from_raw_parts(core::ptr::from_ref(self).cast(), size_of::<Self>()) }
    }

    /// The contents of the weights file, to read one into.
    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: the struct is integers without padding, so any bytes are valid.
        unsafe {
            core::slice::from_raw_parts_mut(core::ptr::from_mut(self).cast(), size_of::<Self>())
        }
    }

    /// A model whose every byte is zero.
    #[cfg(feature = "std")]
    pub fn zeroed() -> Box<Self> {
        // SAFETY: the struct is integers.
        unsafe { Box::new_zeroed().assume_init() }
    }
}

/// A borrowed [`Model`].
#[derive(Clone, Copy)]
pub struct Weights<'w>(pub &'w Model);

impl<'w> Weights<'w> {
    /// Uses a weights file in place; its bytes must be aligned to 4. The checksum is left to the
    /// caller, because reading every page would cost a short search most of its time.
    pub fn from_bytes(bytes: &'w [u8]) -> Result<Self, WeightsError> {
        let Some(&[ref magic @ .., a, b, c, d]) = bytes.first_chunk::<12>() else {
            return Err(WeightsError::NotWeights);
        };
        let model = bytes.as_ptr().cast::<Model>();
        match u32::from_le_bytes([a, b, c, d]) {
            _ if *magic != Model::MAGIC => Err(WeightsError::NotWeights),
            Model::VERSION if bytes.len() != size_of::<Model>() => Err(WeightsError::WrongLength),
            Model::VERSION if !model.is_aligned() => Err(WeightsError::Misaligned),
            // SAFETY: the length and alignment fit, and any bytes are a valid model.
            Model::VERSION => Ok(Self(unsafe { &*model })),
            version => Err(WeightsError::Version(version)),
        }
    }
}

#[cfg(feature = "std")]
impl Weights<'static> {
    /// The weights that ship with the engine.
    pub fn embedded() -> Self {
        #[repr(align(64))]
        struct Aligned([u8; size_of::<Model>()]);
        static FILE: Aligned = Aligned(*include_bytes!("../../weights/model.bin"));
        Self::from_bytes(&FILE.0).expect("the embedded weights have this release's format")
    }
}

impl Errors {
    /// Cautious margins for a model that has not been measured.
    pub const UNTRAINED: Self = Self {
        midgame: [[40; PROBE_DEPTHS]; 64],
        growth: [64; 64],
        ending: [[80; PROBE_DEPTHS]; 64],
    };
}

/// Why bytes are not usable as weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightsError {
    /// They do not start with [`Model::MAGIC`].
    NotWeights,
    /// They have a layout that this release does not know.
    Version(u32),
    /// They are cut short, or something follows them.
    WrongLength,
    /// Their address is not a multiple of 4.
    Misaligned,
}

impl fmt::Display for WeightsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotWeights => f.write_str("it is not an Outflank weights file"),
            Self::Version(found) => {
                write!(f, "it has format version {found}; this release reads {}", Model::VERSION)
            }
            Self::WrongLength => {
                write!(f, "it is damaged: a weights file has {} bytes", size_of::<Model>())
            }
            Self::Misaligned => f.write_str("its bytes are not aligned to 4"),
        }
    }
}

impl core::error::Error for WeightsError {}
