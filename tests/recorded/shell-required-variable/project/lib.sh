package() {
  mkdir -p out
  : "${RELEASE_TAG:?must be set for a release}"
}
