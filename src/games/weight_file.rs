//! The container that every game's weights are stored in.
//!
//! Eight magic bytes, a byte for the container's version, one for the family, one for that
//! family's layout, then a zlib stream. The stream holds 16-bit values, zigzag-coded, with all
//! the low bytes before all the high ones: most high bytes are zero, and pack to nearly nothing.

const MAGIC: &[u8; 8] = b"flip5wts";
const VERSION: u8 = 1;
/// Far above any real file, so that a damaged one cannot exhaust memory.
const MAX_UNPACKED_BYTES: usize = 64 << 20;

/// The games that a file is for: the number that their folder has claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family(pub u8);

/// A weights file, unpacked. Only its family knows what the values mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightFile {
    pub family: Family,
    pub layout: u8,
    pub values: Vec<i16>,
}

/// Why bytes are not weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They are some other kind of file.
    #[error("not a flipfive weights file")]
    Foreign,
    /// A later release wrote them.
    #[error("the weights file is of a version that needs a newer flipfive")]
    Newer,
    /// They are cut short, or were changed.
    #[error("the weights file is damaged: {0}")]
    Damaged(&'static str),
}

impl WeightFile {
    /// The value that is stored as these two bytes. Byte weights unpack twice as fast in pairs.
    #[inline]
    pub fn join(bytes: [i8; 2]) -> i16 {
        let zigzag = u16::from_le_bytes(bytes.map(i8::cast_unsigned));
        (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()
    }

    /// The two bytes that a value is stored as, the low one first.
    #[inline]
    pub fn split(value: i16) -> [i8; 2] {
        ((value << 1) ^ (value >> 15)).to_le_bytes().map(u8::cast_signed)
    }

    pub fn pack(&self) -> Vec<u8> {
        let plane =
            |byte: usize| self.values.iter().map(move |&value| Self::split(value)[byte] as u8);
        let planes: Vec<u8> = plane(0).chain(plane(1)).collect();
        let header = [VERSION, self.family.0, self.layout];
        [MAGIC, &header[..], &miniz_oxide::deflate::compress_to_vec_zlib(&planes, 7)].concat()
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let &[version, family, layout, ref stream @ ..] = rest else {
            return Err(WeightsError::Damaged("it is cut short"));
        };
        if version != VERSION {
            return Err(WeightsError::Newer);
        }
        let planes =
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stream, MAX_UNPACKED_BYTES)
                .map_err(|_| WeightsError::Damaged("it is cut short or fails its checksum"))?;
        let (low, high) = planes.split_at(planes.len() / 2);
        let values = low.iter().zip(high).map(|(&low, &high)| Self::join([low as i8, high as i8]));
        Ok(Self { family: Family(family), layout, values: values.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> WeightFile {
        WeightFile { family: Family(2), layout: 3, values: (i16::MIN..=i16::MAX).collect() }
    }

    #[test]
    fn every_value_survives_packing() {
        assert_eq!(WeightFile::unpack(&sample().pack()), Ok(sample()));
    }

    #[test]
    fn a_harmed_file_is_refused_or_gives_the_same_values() {
        let file = WeightFile { values: (-900..900).collect(), ..sample() };
        for harm in crate::files::tests::harmed(&file.pack(), 300) {
            assert!(
                WeightFile::unpack(&harm.bytes).ok().is_none_or(|read| read.values == file.values)
            );
        }
    }

    #[test]
    fn damage_is_named() {
        let mut bytes = sample().pack();
        assert_eq!(WeightFile::unpack(b"hello"), Err(WeightsError::Foreign));
        for length in [9, 11, bytes.len() / 2, bytes.len() - 1] {
            assert!(matches!(WeightFile::unpack(&bytes[..length]), Err(WeightsError::Damaged(_))));
        }
        *bytes.last_mut().unwrap() ^= 1;
        assert!(matches!(WeightFile::unpack(&bytes), Err(WeightsError::Damaged(_))));
        bytes[8] = VERSION + 1;
        assert_eq!(WeightFile::unpack(&bytes), Err(WeightsError::Newer));
    }
}
