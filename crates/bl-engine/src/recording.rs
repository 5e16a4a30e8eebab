//! The folders that `--record` writes and `--replay` reads: a manifest, and each body in a file of its own.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bl_request::plan::Call;
use bl_request::query;
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_sources::report::answer::Answer;
use bl_text::credentials;
use bl_text::secret::Redactor;
use bl_types::{Cause, Error, Failure, MAX_DOCUMENT_BYTES, RawReply, SourceDebug, SourceOutcome, Step};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use crate::clock;
use crate::files::read_versioned;

const VERSION: u64 = 1;
const MANIFEST: &str = "recording.json";

/// Masking a short key lengthens a body.
const MAX_SAVED_BODY_BYTES: u64 = 2 * MAX_DOCUMENT_BYTES as u64;

/// What one source sent back: for each attempt, its replies in order.
pub(crate) type RepliesByAttempt = Vec<Vec<Arc<RawReply>>>;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u64,
    query: String,
    recorded_at: Timestamp,
    sources: Vec<SavedSource>,
}

#[derive(Serialize, Deserialize)]
struct SavedSource {
    source: String,
    position: usize,
    specialist: bool,
    /// It was in cooldown or out of its allowance.
    #[serde(default, rename = "resting")]
    was_unavailable: bool,
    outcome: SourceOutcome,
    /// Stands in on replay where the replies end without a verdict: none came, or it was withheld.
    failure: Option<Failure>,
    attempts: Vec<Vec<SavedReply>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedReply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    /// `None` for an error body that may hold credentials.
    pub body_file: Option<String>,
}

impl SavedReply {
    pub fn write(reply: &RawReply, folder: &Path, body_file: Option<String>, redactor: &Redactor) -> io::Result<Self> {
        if let Some(name) = &body_file {
            fs::write(folder.join(name), redactor.recorded(&reply.body))?;
        }
        let mut headers = Vec::new();
        for (name, value) in &reply.headers {
            // That a cookie was set can decide a redirect, but its value is a credential.
            let value = match name.as_str() {
                "set-cookie" => String::new(),
                "location" => redactor.text(&credentials::masked_address(value)),
                _ => redactor.text(value),
            };
            headers.push((name.clone(), value));
        }
        Ok(Self { status: reply.status, headers, body_file })
    }
}

#[derive(Clone)]
pub struct Recorder {
    folder: PathBuf,
    /// If it joins searches, the recording that they have made so far.
    joined: Option<Arc<Mutex<Option<Recording>>>>,
}

impl Recorder {
    pub fn new(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|error| {
            Error::file(format!("--record: the folder {} cannot be made: {error}", folder.display()))
        })?;
        Ok(Self { folder: folder.to_owned(), joined: None })
    }

    /// For searches that each put the same query to another source. They make one recording, as one search would.
    #[must_use]
    pub fn joining(self) -> Self {
        Self { joined: Some(Arc::default()), ..self }
    }

    /// On another thread, so that a slow disk holds up no other search. `replies` is in the order of `answers`.
    pub(crate) async fn save(
        &self,
        request: &Arc<SearchRequest>,
        answers: &[Answer],
        replies: Vec<RepliesByAttempt>,
    ) -> io::Result<()> {
        let recorder = self.clone();
        let request = Arc::clone(request);
        let answers = answers.to_vec();
        spawn_blocking(move || recorder.write(&request, &answers, &replies)).await?
    }

    fn write(&self, request: &SearchRequest, answers: &[Answer], replies: &[RepliesByAttempt]) -> io::Result<()> {
        let so_far = self.joined.clone().unwrap_or_default();
        let mut so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
        let Recording { folder, manifest } = match &mut *so_far {
            Some(recording) => recording,
            None => {
                let query = request.shown_query.clone();
                let manifest = Manifest { version: VERSION, query, recorded_at: clock::now(), sources: Vec::new() };
                so_far.insert(Recording { folder: self.new_folder(&query::id(&request.query))?, manifest })
            }
        };
        let earlier = manifest.sources.len();
        for (answer, replies) in answers.iter().zip(replies) {
            if answer.debug.outcome != SourceOutcome::Skipped {
                let saved = save_source(folder, answer, replies)?;
                manifest.sources.push(SavedSource { position: earlier + saved.position, ..saved });
            }
        }
        fs::write(folder.join(MANIFEST), serde_json::to_vec_pretty(manifest)?)
    }

    /// Never reuses a folder, so that no recording is overwritten.
    pub(crate) fn new_folder(&self, id: &str) -> io::Result<PathBuf> {
        let mut number = 0;
        loop {
            number += 1;
            let folder = self.folder.join(format!("{id}-{number}"));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => return made.map(|()| folder),
            }
        }
    }
}

fn save_source(folder: &Path, answer: &Answer, by_attempt: &RepliesByAttempt) -> io::Result<SavedSource> {
    let source = &answer.call.source;
    let ended_well = matches!(answer.debug.outcome, SourceOutcome::Ended(outcome) if outcome.is_ok());
    let mut attempts = Vec::new();
    for (attempt, replies) in (1..).zip(by_attempt) {
        let is_withheld = source.info().errors_hold_secrets && !(ended_well && attempt == by_attempt.len());
        let mut saved = Vec::new();
        for (step, reply) in (1..).zip(replies) {
            let body_file = if is_withheld { None } else { Some(format!("{}-{attempt}-{step}.body", source.name)) };
            saved.push(SavedReply::write(reply, folder, body_file, &source.redactor)?);
        }
        attempts.push(saved);
    }
    Ok(SavedSource {
        source: source.name.clone(),
        position: answer.call.position,
        specialist: answer.call.specialist,
        was_unavailable: answer.was_unavailable(),
        outcome: answer.debug.outcome,
        failure: answer.failure().cloned(),
        attempts,
    })
}

pub(crate) struct Recording {
    folder: PathBuf,
    manifest: Manifest,
}

impl Recording {
    /// The newest recording of the query in `folder`, or `folder` itself if it is one.
    pub fn latest(folder: &Path, request: &SearchRequest) -> Result<Self, Error> {
        for folder in folders_newest_first(folder, &query::id(&request.query), MANIFEST)? {
            let path = folder.join(MANIFEST);
            let manifest: Manifest = read_versioned(&path, VERSION).map_err(|error| unreadable(&path, error))?;
            if manifest.query == request.query || manifest.query == request.shown_query {
                return Ok(Self { folder, manifest });
            }
        }
        Err(Error::request(format!("--replay: {} holds no recording of this query", folder.display())))
    }

    pub fn recorded_at(&self) -> Timestamp {
        self.manifest.recorded_at
    }

    pub fn source_names(&self) -> Vec<String> {
        self.manifest.sources.iter().map(|saved| saved.source.clone()).collect()
    }

    /// Parses the source's last attempt again.
    pub fn replay(&self, catalog: &Catalog, request: &SearchRequest, call: Call) -> Result<Answer, Error> {
        let name = &call.source.name;
        let saved = self.manifest.sources.iter().find(|saved| saved.source == *name);
        let saved =
            saved.ok_or_else(|| Error::request(format!("--replay: the recording holds nothing from {name}")))?;
        let call = Arc::new(Call { position: saved.position, specialist: saved.specialist, ..call });
        let mut debug = SourceDebug::default();
        debug.attempts = saved.attempts.len() as u32;
        if saved.outcome == SourceOutcome::Cancelled {
            return Ok(Answer::new(call, None, debug));
        }
        let mut sent = catalog.first_request(&call);
        for reply in saved.attempts.last().into_iter().flatten() {
            debug.http_status = Some(reply.status);
            let Some(body_file) = &reply.body_file else { break };
            let body = read_body(&self.folder, body_file)?;
            let reply = RawReply { status: reply.status, headers: reply.headers.clone(), body };
            debug.body_bytes = reply.body.len();
            match catalog.parse(request, &call, &sent, &reply, self.recorded_at()) {
                Step::Next(next) => sent = next,
                Step::Done(parsed) => return Ok(Answer::new(call, Some(parsed), debug)),
            }
        }
        let mut failure = saved.failure.clone().unwrap_or_else(|| Failure::bad_response("the recording ends too soon"));
        if saved.was_unavailable {
            failure.cause = Some(Cause::Cooldown);
        }
        Ok(Answer::new(call, Some(failure.into()), debug))
    }
}

/// Those of `folder` that `Recorder::new_folder` made for `id`, and then `folder` itself, if they hold `manifest`.
pub(crate) fn folders_newest_first(folder: &Path, id: &str, manifest: &str) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(|error| unreadable(folder, error))?.flatten();
    let numbered = |name: &str| name.strip_prefix(id)?.strip_prefix('-')?.parse::<u64>().ok();
    let mut candidates: Vec<_> =
        entries.filter_map(|entry| Some((numbered(entry.file_name().to_str()?)?, entry.path()))).collect();
    candidates.push((0, folder.to_owned()));
    candidates.sort();
    Ok(candidates.into_iter().rev().map(|(_, folder)| folder).filter(|folder| folder.join(manifest).exists()).collect())
}

pub(crate) fn read_body(folder: &Path, name: &str) -> Result<Vec<u8>, Error> {
    // Recordings get passed around, so a name never leads out of the folder.
    let path = folder.join(Path::new(name).file_name().unwrap_or_default());
    let mut body = Vec::new();
    match File::open(&path).and_then(|file| file.take(MAX_SAVED_BODY_BYTES + 1).read_to_end(&mut body)) {
        Ok(size) if size as u64 <= MAX_SAVED_BODY_BYTES => Ok(body),
        Ok(_) => Err(unreadable(&path, io::Error::other("it is larger than any reply"))),
        Err(error) => Err(unreadable(&path, error)),
    }
}

pub(crate) fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::file(format!("--replay: {} cannot be read: {error}", path.display()))
}
