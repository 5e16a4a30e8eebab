//! The real binary against scripted servers on loopback.

mod configuration;
mod diagnosis;
mod lab;
mod layers;
mod outcomes;
mod output;
mod request;
mod scheduling;
mod searx;
mod transport;
