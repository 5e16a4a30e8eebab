//! Judges one reply. The source reads it, and all that must hold for every source happens here, around that.

use bl_types::{Failure, Step};

use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::retry_advice::with_retry_advice;
use crate::reply::verdict::{Parsed, Verdict};
use crate::reply::{redirect, rows};

/// `read` is the source's own reader.
pub fn parse(exchange: &Exchange<'_>, read: impl FnOnce() -> Result<Reading, Failure>) -> Step<Parsed> {
    let reply = exchange.reply;
    let reading = match reply.redirect() {
        Some(target) => redirect::follow(exchange, target).map(Reading::Next),
        None => read(),
    };
    let parsed = match reading {
        Ok(Reading::Next(next)) => return Step::Next(next),
        Err(failure) => with_retry_advice(exchange, failure).into(),
        Ok(_) if !reply.is_success() => with_retry_advice(exchange, exchange.unexpected("an error status")).into(),
        Ok(Reading::Nothing | Reading::PerhapsNothing) if reply.status == 202 => {
            Failure::bad_response("HTTP 202: it has accepted the search, and not yet run it").into()
        }
        Ok(Reading::Nothing) => Verdict::Nothing.into(),
        Ok(Reading::PerhapsNothing) => Verdict::PerhapsNothing.into(),
        Ok(Reading::Rows(listing)) => rows::judge(exchange, listing),
    };
    Step::Done(Parsed { text_chars: exchange.text_chars(), ..parsed })
}
