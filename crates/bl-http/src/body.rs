//! Reads a reply's body whole, decompressed and within the cap.
//!
//! The HTTP client's own decoding stops after a gzip body's first member, and knows each coding by one spelling.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::time::Duration;

use async_compression::tokio::bufread::{BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder, ZstdDecoder};
use bl_types::{MAX_DOCUMENT_BYTES, Phase, RawReply, TransportError};
use futures_util::stream;
use reqwest::Response;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};
use tokio::time::timeout;
use tokio_util::io::StreamReader;

use crate::error;
use crate::room::{PageRoom, too_large};
use crate::trace::Trace;

pub const ACCEPTED_CODINGS: &str = "gzip, deflate, br, zstd";
/// A proxy may compress what the server has compressed. Each coding costs a window of memory.
const MAX_CODINGS: usize = 2;

const PIECE_BYTES: usize = 32 << 10;

type BodyReader = Pin<Box<dyn AsyncBufRead + Send>>;

/// How large a body may grow.
#[derive(Clone, Copy)]
pub enum BodyLimit<'a> {
    Bytes(usize),
    /// A page's, which depends on what it turns out to be.
    Room(&'a PageRoom),
}

/// `silence` is the longest wait for the next piece.
pub async fn read_reply(
    response: Response,
    silence: Duration,
    limit: BodyLimit<'_>,
    trace: &Trace,
) -> Result<RawReply, TransportError> {
    let mut reply = RawReply { status: response.status().as_u16(), ..RawReply::default() };
    trace.headers_arrived(reply.status);
    for (name, value) in response.headers() {
        reply.headers.push((name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned()));
    }
    if is_only_a_part(&reply) {
        return Err(TransportError::Body("the server sent only a part of the body, unasked".into()));
    }
    let is_a_page = matches!(limit, BodyLimit::Room(_));
    if is_a_page && response.content_length().is_some_and(|length| length > MAX_DOCUMENT_BYTES as u64) {
        return Err(too_large("the reply", MAX_DOCUMENT_BYTES));
    }
    let codings = take_codings(&mut reply)?;
    reply.body.reserve(response.content_length().unwrap_or_default().min(1 << 20) as usize);

    let mut reader = pieces(response, silence);
    for coding in codings.iter().rev() {
        reader = decoded(reader, coding).await?;
    }
    loop {
        let piece = reader.fill_buf().await.map_err(transport_error)?;
        let length = piece.len();
        if length == 0 {
            trace.body_ended();
            return Ok(reply);
        }
        match limit {
            BodyLimit::Room(room) => room.make(&reply.body, length).await?,
            BodyLimit::Bytes(most) if reply.body.len() + length > most => return Err(too_large("the reply", most)),
            BodyLimit::Bytes(_) => {}
        }
        reply.body.extend_from_slice(piece);
        reader.consume(length);
        trace.body_grew(reply.body.len());
    }
}

/// We ask for no range. Some servers name one all the same, and it may be all of the body.
fn is_only_a_part(reply: &RawReply) -> bool {
    let is_whole = || {
        let (last, total) = reply.header("content-range")?.strip_prefix("bytes 0-")?.split_once('/')?;
        Some(last.parse::<u64>().ok()?.checked_add(1)? == total.parse::<u64>().ok()?)
    };
    let names_a_range = reply.header("content-range").is_some_and(|range| range.starts_with("bytes "));
    (reply.status == 206 || reply.status == 200 && names_a_range) && is_whole() != Some(true)
}

/// The codings in the order in which they were applied. Their header goes, as it will not describe the body.
fn take_codings(reply: &mut RawReply) -> Result<Vec<String>, TransportError> {
    let mut codings = Vec::new();
    for (_, list) in reply.headers.extract_if(.., |(name, _)| name == "content-encoding") {
        for coding in list.to_ascii_lowercase().split(',').map(str::trim) {
            if !matches!(coding, "" | "identity" | "none") {
                codings.push(coding.to_owned());
            }
        }
    }
    if codings.len() > MAX_CODINGS {
        return Err(TransportError::Body(format!("the reply is compressed more than {MAX_CODINGS} times over")));
    }
    Ok(codings)
}

fn pieces(response: Response, silence: Duration) -> BodyReader {
    let pieces = stream::try_unfold(response, move |mut response| async move {
        match timeout(silence, response.chunk()).await {
            Ok(Ok(piece)) => Ok(piece.map(|piece| (piece, response))),
            Ok(Err(cause)) => Err(io::Error::other(error::within_body(cause))),
            Err(_) => Err(io::Error::other(TransportError::Timeout { phase: Phase::Body, after: silence })),
        }
    });
    // A decoder asks again after the end, to see whether another member follows.
    Box::pin(StreamReader::new(stream::StreamExt::fuse(pieces)))
}

/// Decodes one member, and then another for as long as one of `$starts` follows. Anything else that follows is
/// padding or a cache's comment, which browsers pass over too.
macro_rules! all_members {
    ($decoder:ident, $reader:expr, $starts:expr) => {{
        let pieces = stream::try_unfold($decoder::new($reader), async |mut decoder| {
            let mut piece = Vec::with_capacity(PIECE_BYTES);
            while decoder.read_buf(&mut piece).await? == 0 {
                let mut rest = decoder.into_inner();
                if !rest.fill_buf().await?.first().is_some_and(|byte| $starts.contains(byte)) {
                    return Ok(None);
                }
                decoder = $decoder::new(rest);
            }
            io::Result::Ok(Some((Cursor::new(piece), decoder)))
        });
        Box::pin(StreamReader::new(stream::StreamExt::fuse(pieces)))
    }};
}

async fn decoded(mut reader: BodyReader, coding: &str) -> Result<BodyReader, TransportError> {
    // Redirects and errors often name a coding and have no body.
    let Some(&first_byte) = reader.fill_buf().await.map_err(transport_error)?.first() else { return Ok(reader) };
    Ok(match coding {
        "gzip" | "x-gzip" => all_members!(GzipDecoder, reader, [0x1f]),
        // The standard means zlib's wrapper, whose first byte names method 8. Many servers leave the wrapper out.
        "deflate" if first_byte & 0x0f == 8 => all_members!(ZlibDecoder, reader, [0x78]),
        "deflate" => all_members!(DeflateDecoder, reader, []),
        "br" => all_members!(BrotliDecoder, reader, []),
        // A frame, or one that is to be skipped.
        "zstd" => all_members!(ZstdDecoder, reader, [0x28, 0x50]),
        _ => {
            let coding: String = coding.chars().take(40).collect();
            return Err(TransportError::Body(format!("the reply uses the unknown content encoding {coding:?}")));
        }
    })
}

/// A decoder passes on the connection's error, or has one of its own.
fn transport_error(error: io::Error) -> TransportError {
    error.downcast().unwrap_or_else(|why| TransportError::Body(format!("the reply could not be decompressed: {why}")))
}
