# `npm run package` reads this, and adds the file types in resources/file-types.json.
appId: org.menagerie.workbench
productName: Menagerie
copyright: The Menagerie contributors
artifactName: menagerie-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: dist
  buildResources: resources
extraMetadata:
  desktopName: menagerie.desktop
files:
  - out/**
  - resources/icon.png
  # These two are the command line as Node starts it.
  - '!out/main/cli.js'
  - '!out/main/cli/**'
  - '!node_modules/node-addon-api/**'
  - '!node_modules/better-sqlite3/{deps,src,prebuilds}/**'
  - node_modules/better-sqlite3/prebuilds/${platform}-${arch}.node
# Worker threads and native modules cannot be loaded from inside the archive.
asarUnpack:
  - out/**
  - package.json
  - node_modules/**
# better-sqlite3's one binary loads in both Node and Electron.
npmRebuild: false
electronLanguages: [en, en-US]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  resetAdHocDarwinSignature: true
linux:
  target: [AppImage, deb, tar.gz]
  category: Graphics
  synopsis: A workbench for people who mod classic games
  maintainer: The Menagerie contributors
  syncDesktopName: true
win:
  target: [nsis, zip]
  extraFiles:
    - from: resources/menagerie-cli.cmd
      to: menagerie-cli.cmd
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.graphics-design
