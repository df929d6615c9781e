#!/bin/sh
# The service, and `sudo -u handhold handhold ...`, share one folder of games and settings.
if [ "$(id -un)" = handhold ]; then
  export HANDHOLD_HOME=/var/lib/handhold
  cd "$HANDHOLD_HOME" || exit # lgpio needs a working folder that it may write in
fi
exec /opt/handhold/current/bin/handhold "$@"
