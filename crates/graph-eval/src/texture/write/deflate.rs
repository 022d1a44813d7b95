//! One zlib stream out of pieces that are compressed apart, and so on many threads.

use std::io;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const ADLER_MODULUS: u64 = 65_521;
/// One says whether a block is the last, and two give its type. A stored block then skips to the next byte.
const BLOCK_HEADER_BITS: u32 = 3;

/// Deflate blocks that end on a byte, and leave the stream open.
pub(in crate::texture) struct Piece {
    blocks: Vec<u8>,
    checksum: u32,
    /// Before compression.
    length: usize,
}

impl Piece {
    /// Uses the compressor behind the `png` crate's Fast level. Its default level takes twenty times as long,
    /// for files a quarter smaller.
    pub(super) fn new(data: &[u8]) -> io::Result<Self> {
        let mut compressor = fdeflate::Compressor::new(Vec::with_capacity(data.len()))?;
        compressor.write_data(data)?;
        let mut blocks = compressor.finish()?;
        let checksum = blocks.drain(blocks.len() - 4..).fold(0, |sum, byte| sum << 8 | u32::from(byte));
        blocks.drain(..ZLIB_HEADER.len());

        if blocks.len() > data.len() {
            blocks.clear();
            for chunk in data.chunks(u16::MAX.into()) {
                blocks.push(0);
                blocks.extend(stored_length(chunk.len() as u16));
                blocks.extend(chunk);
            }
        } else {
            // `fdeflate` writes one block, marked as the last. Its end code finishes with a set bit, which
            // shows how much padding follows. An empty stored block, started in that padding, ends on a byte.
            blocks[0] &= !1;
            if blocks[blocks.len() - 1].leading_zeros() < BLOCK_HEADER_BITS {
                blocks.push(0);
            }
            blocks.extend(stored_length(0));
        }
        Ok(Self { blocks, checksum, length: data.len() })
    }
}

fn stored_length(length: u16) -> impl Iterator<Item = u8> {
    [length, !length].into_iter().flat_map(u16::to_le_bytes)
}

pub(super) struct Stream {
    /// The two halves of the Adler-32 checksum so far.
    sum: u64,
    sum_of_sums: u64,
}

impl Stream {
    pub(super) fn start(out: &mut Vec<u8>) -> Self {
        out.extend(ZLIB_HEADER);
        Self { sum: 1, sum_of_sums: 0 }
    }

    pub(super) fn append(&mut self, piece: &Piece, out: &mut Vec<u8>) {
        out.extend(&piece.blocks);
        // The piece's running sum started at 1, so at each of its bytes it lacked this much.
        let lacking = self.sum + ADLER_MODULUS - 1;
        let [sum, sum_of_sums] = [piece.checksum & 0xffff, piece.checksum >> 16].map(u64::from);
        self.sum_of_sums = (self.sum_of_sums + sum_of_sums + lacking * piece.length as u64) % ADLER_MODULUS;
        self.sum = (sum + lacking) % ADLER_MODULUS;
    }

    pub(super) fn finish(self, out: &mut Vec<u8>) {
        const LAST_STORED_BLOCK: u8 = 1;
        out.push(LAST_STORED_BLOCK);
        out.extend(stored_length(0));
        out.extend(((self.sum_of_sums << 16 | self.sum) as u32).to_be_bytes());
    }
}
