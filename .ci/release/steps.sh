# shellcheck shell=bash
# The steps of .ci/run that make a release.
: "${tools:?}"

cargo_tool() {
    cargo install --quiet --locked --root "$tools/release-tools" "$@"
}

cargo_deny() {
    conda_environment deny cargo-deny
    "$tools/deny/bin/cargo-deny" --locked check --config .ci/release/deny.toml "$@"
}

step_licences() {
    cargo_deny licenses sources
}

# It fetches the RustSec database, whose findings change with no change here, so it is a step apart.
step_advisories() {
    cargo_deny advisories
}

crate_folder() {
    cargo metadata --locked --format-version 1 |
        jq --raw-output --arg name "$1" '.packages[] | select(.name == $name).manifest_path | rtrimstr("/Cargo.toml")'
}

# What crates bundle, and so cargo-about does not see.
bundled_notices() {
    printf '\n==== mimalloc, the C library\n\n'
    cat "$(crate_folder libmimalloc-sys)/mimalloc/LICENSE"
    printf '\n==== Swagger UI\n\n'
    unzip -p "$(crate_folder utoipa-swagger-ui-vendored)"/res/*.zip '*/NOTICE' '*/LICENSE'
    echo
    cat src/server/page/vendor/licences.txt
}

# NOTICES.txt is committed, so that building an image needs only Rust. A test fails when it lacks a crate.
step_notices() {
    cargo fetch --locked
    cargo_tool cargo-about@0.9.3 --features cli
    {
        cargo about generate --frozen --fail --features otlp --config .ci/release/about.toml .ci/release/notices.hbs
        bundled_notices
    } | tr -d '\r' >NOTICES.txt
}

step_static_binary() {
    .ci/release/build-static "$tools/bin/marble-escape"
}

# Packs the binary that `static_binary` or `image` has left, into target/dist.
step_archive() {
    local binary=$tools/bin/marble-escape version name folder shell
    version=$("$binary" --version)
    name=marble-escape-${version##* }-$(uname -m)-linux
    folder=target/dist/$name
    rm -rf target/dist
    mkdir -p "$folder/completions"

    cp "$binary" README.md CHANGELOG.md "$folder"
    .ci/release/copy-licences "$folder"
    for shell in bash fish zsh; do
        "$binary" completions $shell >"$folder/completions/marble-escape.$shell"
    done

    cargo_tool cargo-cyclonedx@0.5.10 --debug
    cargo cyclonedx --quiet --format json --spec-version 1.5 --features otlp --no-build-deps --override-filename sbom
    # It names the package by the folder that it was built in.
    sed "s|file://$PWD|file://.|g" sbom.json >"$folder.cdx.json"
    rm sbom.json
    cp "$folder.cdx.json" "$folder/sbom.cdx.json"

    tar --create --gzip --owner 0 --group 0 --sort name --remove-files --directory target/dist --file "$folder.tar.gz" "$name"
    (cd target/dist && sha256sum "$name".{tar.gz,cdx.json} >"$name.sha256")
    ls -l target/dist
}

step_release() {
    run static_binary archive
}

# Builds both images with Docker and pushes them. $IMAGE is the solver's name, and $TAG the version.
step_push_images() {
    docker build --tag "$IMAGE:$TAG" .
    docker build --tag "$IMAGE-judge:$TAG" --target judge .
    docker push "$IMAGE:$TAG"
    docker push "$IMAGE-judge:$TAG"
}
