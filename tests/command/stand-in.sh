#!/bin/sh
# Plays rustc, cargo, rustup, Python or mdbook, according to the name that it is called by.
# $STAGE is the test's folder. Each action is noted in `calls` there; a file `fail-ACTION` makes it
# fail with that file's text, and a file `hold-ACTION` makes it wait until the file is removed.
PATH=/usr/bin:/bin

act() {
    echo "$1" >> "$STAGE/calls"
    while [ -e "$STAGE/hold-$1" ]; do sleep 0.05; done
    if [ -e "$STAGE/fail-$1" ]; then cat "$STAGE/fail-$1" >&2; exit 1; fi
}

# after FLAG ARGUMENTS... prints the argument that follows FLAG.
after() {
    flag=$1; shift
    while [ $# -gt 1 ]; do [ "$1" = "$flag" ] && echo "$2"; shift; done
}

case "$(basename "$0") $*" in
"rustc --version") cat "$STAGE/version-of-$RUSTUP_TOOLCHAIN" || cat "$STAGE/rust-version" ;;
"rustc --print "*) echo "$STAGE/sysroot" ;;
"rustc --crate-type=dylib"*) cp "$STAGE/rust-version" "$(after --out-dir "$@")/liblabcore_linked.so" ;;
rustc*)
    act link
    echo '#!/bin/sh' > "$3"
    [ -e "$STAGE/blocked" ] || chmod +x "$3" ;;
"rustup which rustc") test -e "$STAGE/version-of-$RUSTUP_TOOLCHAIN" && echo "$STAGE/bin/rustc" ;;
"rustup toolchain list") for file in "$STAGE"/version-of-*; do [ -e "$file" ] && echo "${file##*/version-of-}"; done ;;
"rustup run "*) cat "$STAGE/version-of-$2" ;;
"rustup toolchain install "*)
    [ -e "$STAGE/has-toolchains" ] || exit 1
    act toolchain
    echo "rustc $3.0 (own)" > "$STAGE/version-of-$3" ;;
rustup*)
    act rust-src
    mkdir -p "$STAGE/sysroot/lib/rustlib/src/rust/library/core" "$STAGE/sysroot/lib/rustlib/src/rust/library/vendor/libc"
    touch "$STAGE/sysroot/lib/rustlib/src/rust/library/vendor/libc/Cargo.toml"
    touch "$STAGE/sysroot/lib/rustlib/src/rust/library/Cargo.toml" ;;
"cargo info"*) act network ;;
"cargo vendor"*) act vendor; mkdir -p vendor ;;
"cargo install"*)
    mkdir -p "$(after --target-dir "$@")" "$(after --root "$@")/bin"
    printf '    Building [==>    ] 3/9: syn\r' >&2
    act "build-$2"
    cp "$0" "$(after --root "$@")/bin/$2" ;;
python*" -m venv "*)
    act venv
    mkdir -p "$(after venv "$@")/bin"
    basename "$0" > "$(after venv "$@")/made-by"
    [ -e "$STAGE/redirected" ] || cp "$0" "$(after venv "$@")/bin/python" ;;
python*" -m pip install "*) act pip ;;
python*" --evcxr "*)
    echo "$$ $EVCXR_CONFIG_DIR" > "$5.draft"
    mv "$5.draft" "$5"
    act kernel ;;
python*truststore*)
    act download
    [ -e "$STAGE/real-python" ] && exec "$(cat "$STAGE/real-python")" "$@" ;;
python*implementation_version*) cat "$STAGE/kernel-version" ;;
python*find_spec*) [ ! -e "$STAGE/probe-killed" ] || kill $$ ;;
python*" --folder "*)
    act warm
    mkdir -p "$(after --folder "$@")/cell/target"
    library="$(after --folder "$@")/cell/target/liblabcore-0.rlib"
    cp "$STAGE/rust-version" "$library"
    echo '{"target":{"name":"labcore","kind":["lib"]},"filenames":["'"$library"'"]}' \
        > "$(after --folder "$@")/cargo-messages.jsonl" ;;
python*" --expect "*) act cell ;;
python*version_info*) cat "$STAGE/python-minor" ;;
python*base_prefix*) cat "$STAGE/prefix-of-$(basename "$0")" || echo "$STAGE" ;;
python*ensurepip*) act ensurepip ;;
python*) ;;
"mdbook build"*)
    act book
    mkdir "$3"
    test -f labcore/src/lib.rs && echo "the book" > "$3/index.html" ;;
*) exit 1 ;;
esac
