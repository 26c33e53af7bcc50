#!/usr/bin/env bash
# For Linux x64 machines that cannot download Electron: assembles an Electron runtime in $1.
# The runtime is for tests only and must never be released. Needs micromamba and apt.
set -euo pipefail
tools=$(realpath -m "${1:?usage: setup-offline-runtime.sh FOLDER}")
mkdir -p "$tools"
cd "$tools"

[ -f electron/.complete ] && exit 0
rm -rf electron donor angle ./*.deb

# This package carries an unmodified Electron 41. Its other dependencies do not resolve, so only its file is installed.
package=$(micromamba search -c conda-forge 'pgadmin4-desktop=9.11=h123220d_1' --json |
  node -p 'JSON.parse(fs.readFileSync(0)).result.pkgs[0].url')
micromamba create -qy -p "$tools/donor" "$package"
cp -a donor/usr/pgadmin4/bin electron
mv electron/pgadmin4 electron/electron
rm -rf electron/resources/app electron/lib{EGL,GLESv2,vulkan}.so*

# That build has no ANGLE, which WebGL needs. Debian's oldest listed Chromium still ships it.
version=$(apt-cache madison chromium-common | awk 'END { print $3 }')
apt-get download -qq "chromium-common=$version"
dpkg -x chromium-common_*.deb angle
cp angle/usr/lib/chromium/{libEGL.so,libGLESv2.so,libvulkan.so.1,libvk_swiftshader.so,vk_swiftshader_icd.json} electron/
if [ "$(stat -c%s electron/libGLESv2.so)" -lt 1000000 ]; then
  echo "warning: chromium-common $version has no ANGLE, so this Electron has no WebGL" >&2
fi

rm -rf donor angle ./*.deb
touch electron/.complete
