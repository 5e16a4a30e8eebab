//! Finds and reads what a client is made from: the configuration file and the environment.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use bl_request::config::Environment;
use bl_types::Error;

use crate::files::read_text;

const MAX_CONFIG_BYTES: u64 = 1 << 20;
/// The one argument that makes `bl` a worker.
pub const WORKER_ARGUMENT: &str = "--convert-pages";

#[derive(Clone, Default)]
pub struct Setup {
    /// Empty when there is no file.
    pub config_text: String,
    pub config_path: Option<PathBuf>,
    pub env: Environment,
    /// It takes the place of the proxy variables.
    pub proxy: Option<String>,
    pub roots_file: Option<PathBuf>,
    pub state_folder: Option<PathBuf>,
    /// The program, with its arguments, that converts a page. If it is empty, a thread does.
    pub worker: Vec<OsString>,
    /// Whether its callers are several people.
    pub is_server: bool,
}

impl Setup {
    /// The process's environment, with no file read yet.
    pub fn from_env() -> Self {
        let variables = std::env::vars_os();
        let env = variables.map(|(name, value)| (name.display().to_string(), value.display().to_string())).collect();
        let usual_folder = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("bl"));
        let state_folder = path_in("BL_STATE_DIR").or_else(usual_folder);
        Self { env, state_folder, roots_file: path_in("SSL_CERT_FILE"), ..Self::default() }
    }

    /// `named`, else `BL_CONFIG`, else the platform's file, whether or not it exists.
    pub fn config_place(named: Option<&Path>) -> Option<PathBuf> {
        let usual = || Some(dirs::config_dir()?.join("bl").join("config.toml"));
        named.map(Path::to_owned).or_else(|| path_in("BL_CONFIG")).or_else(usual)
    }

    /// Reads the file at [`Setup::config_place`]. Only the platform's may be missing.
    pub fn read_config(&mut self, named: Option<&Path>) -> Result<(), Error> {
        let is_optional = named.is_none() && path_in("BL_CONFIG").is_none();
        let Some(path) = Self::config_place(named) else { return Ok(()) };
        let is_absent = |kind| matches!(kind, io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        match File::open(&path).and_then(|file| read_text(file, MAX_CONFIG_BYTES)) {
            Ok(text) => {
                self.config_text = text;
                self.config_path = Some(path);
            }
            Err(error) if is_optional && is_absent(error.kind()) => {}
            Err(error) => {
                return Err(Error::config(format!("the configuration {} cannot be read: {error}", path.display())));
            }
        }
        Ok(())
    }

    /// `program` is a `bl` command.
    pub fn use_worker(&mut self, program: PathBuf) {
        self.worker = vec![program.into(), WORKER_ARGUMENT.into()];
    }

    pub(crate) fn origin(&self) -> String {
        self.config_path.as_ref().map_or("the configuration".into(), |path| path.display().to_string())
    }
}

fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}
