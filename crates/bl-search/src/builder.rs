//! Making a client.

use std::fmt;
use std::path::{Path, PathBuf};

use bl_engine::{Engine, Setup};

use crate::client::Client;
use crate::error::ConfigError;

impl Client {
    /// A client with the file that `BL_CONFIG` names, else the user's own, else the defaults.
    pub fn new() -> Result<Self, ConfigError> {
        Self::builder().build()
    }

    /// A client with this configuration file.
    ///
    /// ```
    /// let error = bl_search::Client::with_config_file("missing.toml").unwrap_err();
    /// assert!(error.to_string().contains("missing.toml"));
    /// ```
    pub fn with_config_file(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        Self::builder().config_file(path.as_ref()).build()
    }

    /// For a client with its own keys, proxy, configuration or state.
    ///
    /// ```
    /// let client = bl_search::Client::builder()
    ///     .config_text("search.sources = ['brave']")
    ///     .key("brave", "not-a-real-key")
    ///     .proxy("socks5h://127.0.0.1:1080")
    ///     .state_folder("state")
    ///     .build()?;
    /// # Ok::<(), bl_search::ConfigError>(())
    /// ```
    pub fn builder() -> ClientBuilder {
        ClientBuilder { setup: Setup::from_env(), config: ConfigSource::Usual }
    }
}

/// Makes a [`Client`]. What is not set here comes from the environment, as for the `bl` command.
#[derive(Clone)]
#[must_use]
pub struct ClientBuilder {
    setup: Setup,
    config: ConfigSource,
}

#[derive(Clone)]
enum ConfigSource {
    Usual,
    File(PathBuf),
    Text(String),
}

impl ClientBuilder {
    /// The key of the source with this name. It beats the source's environment variable.
    pub fn key(mut self, source: impl Into<String>, key: impl Into<String>) -> Self {
        self.setup.env.keys.insert(source.into(), key.into());
        self
    }

    /// An HTTP or SOCKS proxy, in place of `HTTPS_PROXY` and its like. `NO_PROXY` still holds, and loopback goes direct.
    pub fn proxy(mut self, url: impl Into<String>) -> Self {
        self.setup.proxy = Some(url.into());
        self
    }

    /// The configuration as TOML, in place of any file.
    pub fn config_text(mut self, toml: impl Into<String>) -> Self {
        self.config = ConfigSource::Text(toml.into());
        self
    }

    /// The configuration file, in place of the usual one.
    pub fn config_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.config = ConfigSource::File(path.into());
        self
    }

    /// The folder for the cache, pacing, cooldowns and history. It is made when it is first needed.
    pub fn state_folder(mut self, path: impl Into<PathBuf>) -> Self {
        self.setup.state_folder = Some(path.into());
        self
    }

    /// The `bl` command of this same release, which then converts each page in a process of its own. That process has
    /// a limit on memory, and is killed at the deadline.
    ///
    /// Without one, pages are converted on a thread. A hostile document can then keep that thread busy past the
    /// deadline, or end the program by overflowing its stack or its memory.
    #[cfg(feature = "fetch")]
    pub fn worker(mut self, program: impl Into<PathBuf>) -> Self {
        self.setup.use_worker(program.into());
        self
    }

    /// Checks everything, and sends nothing.
    pub fn build(mut self) -> Result<Client, ConfigError> {
        let to_public = |error: bl_types::Error| ConfigError(error.message);
        match self.config {
            ConfigSource::Usual => self.setup.read_config(None).map_err(to_public)?,
            ConfigSource::File(path) => self.setup.read_config(Some(&path)).map_err(to_public)?,
            ConfigSource::Text(text) => self.setup.config_text = text,
        }
        Engine::new(&self.setup).map(Client).map_err(to_public)
    }
}

/// It holds keys, so it shows nothing.
impl fmt::Debug for ClientBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientBuilder").finish_non_exhaustive()
    }
}
