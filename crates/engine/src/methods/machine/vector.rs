//! The few operations on a vector that differ between processors.
#![allow(unsafe_code, reason = "vector instructions in the search's innermost loop")]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each block rests on the one contract of `Vector`")]

/// Some parts of 32 bits. A set of parts has a bit for each.
///
/// Every unsafe function needs the processor to have the instructions, and a pointer to have a whole vector.
pub trait Vector: Copy {
    const PARTS: usize;

    /// The parts of the lanes that are not zero, where a lane has one part or two.
    unsafe fn nonzero(self, parts_a_lane: usize) -> usize;
    /// The permutation that puts these parts first.
    unsafe fn front(parts: usize) -> Self;
    unsafe fn permuted(self, order: Self) -> Self;

    #[inline(always)]
    fn count(parts: usize) -> usize {
        parts.count_ones() as usize
    }

    #[inline(always)]
    unsafe fn load(from: *const Self) -> Self {
        unsafe { from.read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut Self) {
        unsafe { to.write_unaligned(self) }
    }
}

/// For each set of parts, an entry `first + step × part` for each member in turn.
#[repr(align(32))]
struct Fronts<const PARTS: usize, const SETS: usize>([[u32; PARTS]; SETS]);

impl<const PARTS: usize, const SETS: usize> Fronts<PARTS, SETS> {
    const fn new(first: u32, step: u32) -> Self {
        let mut table = [[0; PARTS]; SETS];
        let mut set = 0;
        while set < SETS {
            let mut part = 0;
            let mut taken = 0;
            while part < PARTS {
                table[set][taken] = first + step * part as u32;
                taken += set >> part & 1;
                part += 1;
            }
            set += 1;
        }
        Self(table)
    }

    #[inline(always)]
    fn of<V>(&self, parts: usize) -> *const V {
        self.0[parts % SETS].as_ptr().cast()
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Fronts, Vector};
    use std::arch::x86_64::*;

    pub type Avx2 = __m256i;
    pub type Avx512 = __m512i;

    impl Vector for Avx2 {
        const PARTS: usize = 8;

        #[inline(always)]
        unsafe fn nonzero(self, parts_a_lane: usize) -> usize {
            unsafe {
                let empty = match parts_a_lane {
                    1 => _mm256_cmpeq_epi32(self, _mm256_setzero_si256()),
                    _ => _mm256_cmpeq_epi64(self, _mm256_setzero_si256()),
                };
                0xff ^ _mm256_movemask_ps(_mm256_castsi256_ps(empty)) as usize
            }
        }

        #[inline(always)]
        unsafe fn front(parts: usize) -> Self {
            static FRONTS: Fronts<8, 256> = Fronts::new(0, 1);
            unsafe { Self::load(FRONTS.of(parts)) }
        }

        #[inline(always)]
        unsafe fn permuted(self, order: Self) -> Self {
            unsafe { _mm256_permutevar8x32_epi32(self, order) }
        }
    }

    impl Vector for Avx512 {
        const PARTS: usize = 16;

        #[inline(always)]
        unsafe fn nonzero(self, parts_a_lane: usize) -> usize {
            unsafe {
                let lanes = match parts_a_lane {
                    1 => self,
                    _ => _mm512_or_si512(self, _mm512_rol_epi64::<32>(self)),
                };
                _mm512_test_epi32_mask(lanes, lanes).into()
            }
        }

        #[inline(always)]
        unsafe fn front(parts: usize) -> Self {
            // The compression keeps other lanes as they are: zeroing them is slow on AMD's Zen.
            unsafe {
                let in_order = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
                _mm512_mask_compress_epi32(in_order, parts as u16, in_order)
            }
        }

        #[inline(always)]
        unsafe fn permuted(self, order: Self) -> Self {
            unsafe { _mm512_permutexvar_epi32(order, self) }
        }
    }
}

#[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
pub use narrow::Narrow;

/// These permute bytes.
#[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
mod narrow {
    use super::{Fronts, Vector};
    #[cfg(target_arch = "aarch64")]
    use std::arch::aarch64::*;
    #[cfg(target_arch = "wasm32")]
    use std::arch::wasm32::*;

    #[cfg(target_arch = "aarch64")]
    pub type Narrow = uint8x16_t;
    #[cfg(target_arch = "wasm32")]
    pub type Narrow = v128;

    impl Vector for Narrow {
        const PARTS: usize = 4;

        #[inline(always)]
        unsafe fn nonzero(self, parts_a_lane: usize) -> usize {
            #[cfg(target_arch = "aarch64")]
            return unsafe {
                let parts = vreinterpretq_u32_u8(self);
                let lanes = vreinterpretq_u64_u8(self);
                let full = match parts_a_lane {
                    1 => vtstq_u32(parts, parts),
                    _ => vreinterpretq_u32_u64(vtstq_u64(lanes, lanes)),
                };
                vaddvq_u32(vandq_u32(full, vld1q_u32([1, 2, 4, 8].as_ptr()))) as usize
            };
            #[cfg(target_arch = "wasm32")]
            return 0xf
                ^ usize::from(i32x4_bitmask(match parts_a_lane {
                    1 => u32x4_eq(self, u32x4_splat(0)),
                    _ => u64x2_eq(self, u64x2_splat(0)),
                }));
        }

        #[inline(always)]
        unsafe fn front(parts: usize) -> Self {
            static FRONTS: Fronts<4, 16> = Fronts::new(u32::from_le_bytes([0, 1, 2, 3]), 0x0404_0404);
            unsafe { Self::load(FRONTS.of(parts)) }
        }

        #[inline(always)]
        unsafe fn permuted(self, order: Self) -> Self {
            #[cfg(target_arch = "aarch64")]
            return unsafe { vqtbl1q_u8(self, order) };
            #[cfg(target_arch = "wasm32")]
            return u8x16_swizzle(self, order);
        }

        /// Arm counts bits only in a vector register, so the sixteen answers are the digits of a constant.
        #[cfg(target_arch = "aarch64")]
        #[inline(always)]
        fn count(parts: usize) -> usize {
            0x4332_3221_3221_2110_usize >> (4 * (parts % 16)) & 0xf
        }
    }
}
