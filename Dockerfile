# bl serve, for a team. See docs/installing.md.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY crates crates
RUN cargo install --locked --path crates/bl-cli --bin bl --root /opt/bl

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /var/lib/bl --create-home bl
COPY --from=build /opt/bl/bin/bl /usr/local/bin/bl
COPY LICENSE-APACHE LICENSE-MIT /usr/share/doc/bl/
USER 10001
ENV BL_STATE_DIR=/var/lib/bl
VOLUME /var/lib/bl
EXPOSE 8377
ENTRYPOINT ["bl"]
# Off loopback, the server refuses to start without BL_SERVE_TOKEN.
CMD ["serve", "--listen", "0.0.0.0:8377"]
