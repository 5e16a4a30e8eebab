//! A compound file's sectors, and the table that chains them into streams.

use super::fields::ReadAt;

/// Any higher number ends a chain.
const LAST_SECTOR: u32 = 0xffff_fffa;

pub struct Sectors<'a> {
    /// From the first sector on.
    pub bytes: &'a [u8],
    pub size: usize,
    /// For each sector, the number of the next one, in four bytes.
    pub table: &'a [u8],
}

impl<'a> Sectors<'a> {
    /// Programs may leave the last one short.
    pub fn get(&self, number: u32) -> Option<&'a [u8]> {
        let rest = self.bytes.get((number as usize).checked_mul(self.size)?..).filter(|rest| !rest.is_empty())?;
        Some(&rest[..rest.len().min(self.size)])
    }

    /// No chain is longer than the file, so one that runs in a circle ends too.
    pub fn most(&self) -> usize {
        self.bytes.len().div_ceil(self.size)
    }

    /// As much as the file has of the chain that begins here.
    pub fn chain(&self, first: u32) -> Vec<u8> {
        let numbers =
            std::iter::successors(Some(first), |number| self.table.u32_at((*number as usize).checked_mul(4)?));
        let numbers = numbers.take_while(|number| *number <= LAST_SECTOR).take(self.most());
        numbers.map_while(|number| self.get(number)).collect::<Vec<_>>().concat()
    }
}

/// The table of a file's own sectors. The head lists the first sectors that hold it, and a chain of lists the rest.
pub fn table_of(head: &[u8], sectors: &Sectors<'_>) -> Vec<u8> {
    const FIRST_FURTHER_LIST: usize = 68;
    const FIRST_LIST: usize = 76;
    let mut list = head.get(FIRST_LIST..).unwrap_or_default().to_vec();
    let mut next = head.u32_at(FIRST_FURTHER_LIST);
    for _ in 0..sectors.most() {
        let further = next.and_then(|number| sectors.get(number)?.split_last_chunk());
        let Some((numbers, last)) = further else { break };
        list.extend(numbers);
        next = Some(u32::from_le_bytes(*last));
    }
    let numbers = list.chunks(4).map_while(|number| number.u32_at(0)).take(sectors.most());
    numbers.map_while(|number| sectors.get(number)).collect::<Vec<_>>().concat()
}
