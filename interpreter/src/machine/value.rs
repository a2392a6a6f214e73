//! The types in which an opcode sees its operands.

/// What the decoder must know of an operand, to place a constant or a modifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Integer16,
    Integer32,
    Integer64,
    /// It differs from `Integer64` in that a 32-bit literal is extended with its sign.
    Signed64,
    Float16,
    Float32,
    Float64,
    /// One bit for each lane, in one or two scalar registers.
    Mask,
}

impl Type {
    pub const fn bits(self) -> u32 {
        match self {
            Self::Integer16 | Self::Float16 => 16,
            Self::Integer32 | Self::Float32 => 32,
            Self::Integer64 | Self::Signed64 | Self::Float64 | Self::Mask => 64,
        }
    }
}

pub trait Value: Copy + Send + Sync + 'static {
    const TYPE: Type;
    /// Ignores the bits that the type has no room for.
    fn from_raw(bits: u64) -> Self;
    fn raw(self) -> u64;
    /// The value, or zero if it is a denormal of a type that `mode` flushes.
    /// `direction` is `KEEPS_DENORMAL_SOURCES` or `KEEPS_DENORMAL_RESULTS`.
    fn under_mode(self, _mode: u32, _direction: u32) -> Self {
        self
    }
}

/// Bits of the MODE register, for `f32`. The next two are for the other formats.
pub const KEEPS_DENORMAL_SOURCES: u32 = 1 << 4;
pub const KEEPS_DENORMAL_RESULTS: u32 = 1 << 5;

macro_rules! integer_value {
    ($integer:ty, $unsigned:ty, $type:ident) => {
        impl Value for $integer {
            const TYPE: Type = Type::$type;
            fn from_raw(bits: u64) -> Self {
                bits as Self
            }
            fn raw(self) -> u64 {
                self as $unsigned as u64
            }
        }
    };
}

integer_value!(u16, u16, Integer16);
integer_value!(i16, u16, Integer16);
integer_value!(u32, u32, Integer32);
integer_value!(i32, u32, Integer32);
integer_value!(u64, u64, Integer64);
integer_value!(i64, u64, Signed64);

/// A lane's own bit of a mask.
impl Value for bool {
    const TYPE: Type = Type::Mask;
    fn from_raw(bits: u64) -> Self {
        bits & 1 == 1
    }
    fn raw(self) -> u64 {
        self.into()
    }
}
