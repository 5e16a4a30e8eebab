//! Bounds the memory of replies that are not yet sent. When it is full, clients that do not read make way.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::header;
use axum::response::Response;
use futures_util::stream;
use tokio::time::Instant;

use super::connections::{HangUp, LONGEST_STALL};

/// A reply this small needs no room. One on every connection makes 32 MiB, and with the room 256 MiB.
const FREE_BYTES: usize = 2 << 10;
const ROOM_BYTES: usize = 224 << 20;
/// Larger replies leave a part of the room free, so that they cannot crowd out ordinary ones.
const ORDINARY_BYTES: usize = 1 << 20;
const ROOM_FOR_LARGE_BYTES: usize = 192 << 20;
/// A reply goes out in pieces, which shows whether its client is reading.
const PIECE_BYTES: usize = 64 << 10;
/// A reply must make way for another once its client has taken nothing for this long.
const PAUSE_WHEN_FULL: Duration = Duration::from_secs(1);
/// And however steadily it is read, after this long.
const STAY_WHEN_FULL: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq)]
pub enum Unsendable {
    TooLarge,
    NoRoom,
}

#[derive(Clone, Default)]
pub struct Outbox(Arc<Mutex<Replies>>);

#[derive(Default)]
struct Replies {
    by_number: HashMap<u64, Unsent>,
    last_number: u64,
    bytes: usize,
}

struct Unsent {
    bytes: usize,
    began: Instant,
    last_read: Instant,
    connection: HangUp,
}

/// A reply's room, until this is dropped.
struct Room {
    outbox: Outbox,
    number: u64,
}

/// The connection drops this when it has written the last piece, or ends.
struct HeldReply {
    bytes: Bytes,
    _room: Room,
}

impl Outbox {
    /// The same response, which takes up room until it is sent.
    pub async fn hold(&self, response: Response, connection: HangUp) -> Result<Response, Unsendable> {
        // A stream has no length, and is made only as it is read.
        let length = response.body().size_hint().exact().unwrap_or(0) as usize;
        if length <= FREE_BYTES {
            return Ok(response);
        }
        let room = self.make_room(length, connection)?;
        let number = room.number;
        let (mut parts, body) = response.into_parts();
        let bytes = to_bytes(body, length).await.map_err(|_| Unsendable::TooLarge)?;
        let mut rest = Bytes::from_owner(HeldReply { bytes, _room: room });
        let outbox = self.clone();
        let pieces = std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            outbox.note_read(number);
            Some(Ok::<_, Infallible>(rest.split_to(PIECE_BYTES.min(rest.len()))))
        });
        parts.headers.insert(header::CONTENT_LENGTH, length.into());
        Ok(Response::from_parts(parts, Body::from_stream(stream::iter(pieces))))
    }

    /// Runs for as long as the server does.
    pub async fn drop_stalled_clients(self) {
        loop {
            tokio::time::sleep(LONGEST_STALL / 10).await;
            for reply in self.lock().by_number.values() {
                if reply.last_read.elapsed() >= LONGEST_STALL {
                    reply.connection.hang_up();
                }
            }
        }
    }

    /// It never waits, as a reply that waited would hold its memory all the same.
    fn make_room(&self, bytes: usize, connection: HangUp) -> Result<Room, Unsendable> {
        let room = if bytes <= ORDINARY_BYTES { ROOM_BYTES } else { ROOM_FOR_LARGE_BYTES };
        let others_may_have = room.checked_sub(bytes).ok_or(Unsendable::TooLarge)?;
        let mut replies = self.lock();
        if replies.bytes > others_may_have {
            replies.shrink_to(others_may_have)?;
        }
        replies.last_number += 1;
        replies.bytes += bytes;
        let number = replies.last_number;
        let now = Instant::now();
        replies.by_number.insert(number, Unsent { bytes, began: now, last_read: now, connection });
        Ok(Room { outbox: self.clone(), number })
    }

    fn note_read(&self, number: u64) {
        if let Some(reply) = self.lock().by_number.get_mut(&number) {
            reply.last_read = Instant::now();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Replies> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Replies {
    /// Hangs up on slow clients, the longest silent first. If that would not be enough, on none.
    fn shrink_to(&mut self, most_bytes: usize) -> Result<(), Unsendable> {
        let mut slow = Vec::new();
        let mut slow_bytes = 0;
        for (number, reply) in &self.by_number {
            if reply.last_read.elapsed() >= PAUSE_WHEN_FULL || reply.began.elapsed() >= STAY_WHEN_FULL {
                slow.push((reply.last_read, *number));
                slow_bytes += reply.bytes;
            }
        }
        if self.bytes - slow_bytes > most_bytes {
            return Err(Unsendable::NoRoom);
        }
        slow.sort_unstable();
        for (_, number) in slow {
            if self.bytes > most_bytes
                && let Some(reply) = self.remove(number)
            {
                reply.connection.hang_up();
            }
        }
        Ok(())
    }

    fn remove(&mut self, number: u64) -> Option<Unsent> {
        let reply = self.by_number.remove(&number)?;
        self.bytes -= reply.bytes;
        Some(reply)
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.outbox.lock().remove(self.number);
    }
}

impl AsRef<[u8]> for HeldReply {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{FutureExt, StreamExt};
    use tokio::time::sleep;

    use super::*;

    const THIRD: usize = ROOM_FOR_LARGE_BYTES / 3;

    fn is_hung_up(connection: &HangUp) -> bool {
        connection.wanted().now_or_never().is_some()
    }

    fn filled(outbox: &Outbox) -> ([HangUp; 3], [Room; 3]) {
        let connections = [(); 3].map(|()| HangUp::default());
        let rooms = connections.clone().map(|connection| outbox.make_room(THIRD, connection).unwrap());
        (connections, rooms)
    }

    #[tokio::test(start_paused = true)]
    async fn when_it_is_full_only_as_many_silent_clients_go_as_must() {
        let outbox = Outbox::default();
        let refusal = |bytes| outbox.make_room(bytes, HangUp::default()).err();
        let (connections, rooms) = filled(&outbox);
        assert_eq!(refusal(THIRD), Some(Unsendable::NoRoom));
        assert_eq!(refusal(ROOM_FOR_LARGE_BYTES + 1), Some(Unsendable::TooLarge));
        assert_eq!(refusal(ORDINARY_BYTES), None);

        sleep(PAUSE_WHEN_FULL).await;
        outbox.note_read(rooms[0].number);
        assert_eq!(refusal(3 * THIRD), Some(Unsendable::NoRoom));
        assert_eq!(refusal(THIRD), None);
        assert_eq!(connections.each_ref().map(is_hung_up), [false, true, false]);
        drop(rooms);
        assert_eq!(outbox.lock().bytes, 0);
    }

    #[tokio::test(start_paused = true)]
    async fn a_trickle_makes_way_too_and_a_stalled_client_goes_even_with_room_to_spare() {
        let outbox = Outbox::default();
        tokio::spawn(outbox.clone().drop_stalled_clients());
        let (connections, rooms) = filled(&outbox);
        sleep(STAY_WHEN_FULL).await;
        for room in &rooms {
            outbox.note_read(room.number);
        }
        assert!(outbox.make_room(THIRD, HangUp::default()).is_ok());
        assert_eq!(connections.each_ref().map(is_hung_up), [true, false, false]);

        sleep(LONGEST_STALL / 2).await;
        outbox.note_read(rooms[1].number);
        sleep(LONGEST_STALL * 3 / 4).await;
        assert_eq!(connections.each_ref().map(is_hung_up), [false, false, true]);
    }

    #[tokio::test]
    async fn a_reply_has_its_room_until_its_last_piece_is_written() {
        let outbox = Outbox::default();
        let text = "tide ".repeat(PIECE_BYTES);
        let response = outbox.hold(Response::new(text.clone().into()), HangUp::default()).await.unwrap();
        let pieces: Vec<_> = response.into_body().into_data_stream().map(Result::unwrap).collect().await;
        assert_eq!((pieces.concat(), outbox.lock().bytes), (text.clone().into_bytes(), text.len()));
        drop(pieces);
        assert_eq!(outbox.lock().bytes, 0);
    }
}
