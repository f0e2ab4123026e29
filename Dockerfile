ARG BUILDER_IMAGE=rust:1.95-slim

FROM ${BUILDER_IMAGE} AS build
WORKDIR /source
COPY . .
# With an explicit target, the static flag spares build scripts and macros, which cannot take it.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS='-C target-feature=+crt-static -C strip=symbols' \
        cargo build --release --locked --features otlp --target "$target" \
    && cp "target/$target/release/marble-escape" /marble-escape

FROM scratch
COPY --from=build /marble-escape /marble-escape
USER 65532:65532
ENV MARBLE_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=2s CMD ["/marble-escape", "healthcheck"]
ENTRYPOINT ["/marble-escape"]
CMD ["serve"]
