//! Reads requests' bodies, within a limit for each and one for all of them together.

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use futures_util::StreamExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::connections::CLIENT_TIMEOUT;

/// An ordinary request is smaller and needs no room, so large uploads cannot crowd it out.
const FREE_BYTES: usize = 8 << 10;
/// A client that is cut off while sending sees no reply, so this much of a refused body is read and thrown away.
const MAX_DISCARDED_BYTES: usize = 8 << 20;

pub struct BodyRoom {
    max_bytes: usize,
    /// A permit for each byte.
    room: Semaphore,
}

pub enum Unread {
    TooLarge,
    NoRoom,
    TooSlow,
    CutOff,
}

/// It takes up its room until it is dropped.
pub struct ReadBody<'a> {
    pub bytes: Bytes,
    _room: Vec<SemaphorePermit<'a>>,
}

impl BodyRoom {
    pub fn new(max_bytes: usize, total_bytes: usize) -> Self {
        Self { max_bytes, room: Semaphore::new(total_bytes) }
    }

    pub async fn read(&self, body: Body) -> Result<ReadBody<'_>, Unread> {
        if body.size_hint().lower() > self.max_bytes as u64 {
            discard(body);
            return Err(Unread::TooLarge);
        }
        let mut chunks = body.into_data_stream();
        let read = timeout(CLIENT_TIMEOUT, self.collect(&mut chunks)).await.unwrap_or(Err(Unread::TooSlow));
        if matches!(read, Err(Unread::TooLarge | Unread::NoRoom)) {
            discard(Body::from_stream(chunks));
        }
        read
    }

    async fn collect(&self, chunks: &mut BodyDataStream) -> Result<ReadBody<'_>, Unread> {
        let mut bytes = Vec::new();
        let mut room = Vec::new();
        let mut has_room_for = FREE_BYTES;
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| Unread::CutOff)?;
            let size = bytes.len() + chunk.len();
            if size > self.max_bytes {
                return Err(Unread::TooLarge);
            }
            if size > has_room_for {
                let more = size.next_power_of_two() - has_room_for;
                room.push(self.room.try_acquire_many(more as u32).map_err(|_| Unread::NoRoom)?);
                has_room_for += more;
                bytes.reserve_exact(has_room_for - bytes.len());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(ReadBody { bytes: bytes.into(), _room: room })
    }
}

/// In the background, so that the refusal need not wait for it.
pub fn discard(body: Body) {
    let mut chunks = body.into_data_stream();
    tokio::spawn(timeout(CLIENT_TIMEOUT, async move {
        let mut discarded = 0;
        while discarded < MAX_DISCARDED_BYTES
            && let Some(Ok(chunk)) = chunks.next().await
        {
            discarded += chunk.len();
        }
    }));
}
