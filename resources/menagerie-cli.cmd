@echo off
rem Without "--", Electron exits if an argument follows one with a colon, such as appearance:6.
"%~dp0Menagerie.exe" --cli -- %*
exit /b %errorlevel%
