#!/bin/sh
# SourceAFIS as a matcher for `ridgeq experiment`. SOURCEAFIS_CLASSPATH names its classes and those that it needs.
exec java -XX:+UseSerialGC -cp "${SOURCEAFIS_CLASSPATH:?}" "$(dirname "$0")/SourceAfisPairs.java" "$@"
