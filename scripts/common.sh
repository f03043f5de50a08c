# Shared by the scripts beside it: installs missing packages and configures a build folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# libqt6opengl6-dev is only recommended by qt6-base-dev, but Qt Charts cannot be found without it.
build_packages=(g++ cmake ninja-build pkgconf qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev
    libeigen3-dev libboost-math-dev libcli11-dev nlohmann-json3-dev libzip-dev
    libxml2-dev libutf8proc-dev libfmt-dev libtbb-dev libsvm-dev libxgboost-dev
    libre2-dev libyaml-cpp-dev libreadstat-dev libxxhash-dev bootstrap-icons
    fonts-dejavu-core fonts-liberation2 fonts-roboto-unhinted)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev poppler-utils locales bsdutils unzip libxml2-utils
    dbus-daemon texlive-latex-base texlive-latex-recommended lmodern)
python_packages=(python3 python3-numpy python3-pandas python3-sklearn python3-pytest)
lint_packages=(clang-format-19 clang-tidy-19)
python_lint_packages=(python3 python3-numpy flake8 mypy)

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Messages go to standard error, so that a report on standard output stays clean.
need() {
    needed+=("$@")
    has_apt || return 0
    local installed package missing=() as_root=()
    installed=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)$'\n'
    for package in "$@"; do
        [[ $installed == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing and sudo is not installed. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update >&2 </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 generator=()
    shift
    [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
    if ! cmake -S "$root" -B "$folder" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@" >&2; then
        echo "The build could not be configured. Install your system's equivalents of these Debian packages:" >&2
        echo "  ${needed[*]}" >&2
        exit 1
    fi
}

# Debian's packages are for Debian's interpreter, which need not be the first on the PATH.
if has_apt; then python=${NCV_PYTHON:-/usr/bin/python3}; else python=${NCV_PYTHON:-python3}; fi

jobs=$(getconf _NPROCESSORS_ONLN)
