# shellcheck shell=sh
# Sets TOOLCHAIN to apt or conda, unless it is set. With conda, puts that
# environment first on the PATH. The other scripts source this from the top folder.

can_use_apt() {
  command -v apt-get >/dev/null || return 1
  [ "$(id -u)" = 0 ] || [ -e "/usr/lib/llvm-${LLVM_VERSION:-22}/lib/libclangTidy.a" ] ||
    sudo -n true 2>/dev/null || id -Gn | grep -qwE 'sudo|wheel|admin'
}

if [ -z "${TOOLCHAIN:-}" ]; then
  can_use_apt && TOOLCHAIN=apt || TOOLCHAIN=conda
fi
case $TOOLCHAIN in
apt) ;;
conda) PATH=$PWD/build-env/bin:$PATH ;;
*)
  echo "TOOLCHAIN is '$TOOLCHAIN', which is neither apt nor conda" >&2
  exit 2
  ;;
esac
export TOOLCHAIN
