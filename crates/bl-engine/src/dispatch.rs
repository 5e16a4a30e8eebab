//! Runs a call of any verb, by the engine's method of that verb's name.

use bl_request::input;
use bl_request::reply::Reply;
use bl_request::verbs::Input;
use bl_types::Error;

use crate::engine::Engine;
use crate::mode::RunMode;

macro_rules! dispatch {
    ($(#[doc = $summary:literal] $name:ident($input:ident) -> $report:ident $(if $feature:literal)? {
        $($details:tt)*
    })*) => {
        impl Engine {
            pub async fn run(&self, input: Input, mode: &RunMode) -> Reply {
                match input.verb.name {
                    $(
                        $(#[cfg(feature = $feature)])?
                        stringify!($name) => Reply::$input(self.$name(&input::$input { input }, mode).await.into()),
                    )*
                    name => {
                        let error = Error::request(format!("this program was built without {name}"));
                        Reply::refused(input.verb, "", &error, self.config().exit_codes_of(&input))
                    }
                }
            }
        }
    };
}

bl_request::each_verb!(dispatch);
