FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /build
COPY . .
# The cache mounts keep downloaded and compiled dependencies from one build to the next.
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/build/target \
    cargo build --release --locked --bin life-server \
    && install -D -s target/release/life-server /out/life-server \
    && mkdir /out/data

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /out/life-server /usr/local/bin/life-server
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
ENV LIFE_LISTEN=0.0.0.0 \
    LIFE_DATABASE_URL=sqlite:///data/life.db
USER 65532:65532
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s CMD ["/usr/local/bin/life-server", "healthcheck"]
ENTRYPOINT ["/usr/local/bin/life-server"]
