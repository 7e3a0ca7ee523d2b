@echo off
rem Runs the packaged command line, from any folder.
setlocal DisableDelayedExpansion

set "OPT_OUT_TRACKING=true"
set "DJL_OFFLINE=true"
set "ORT_DISABLE_TELEMETRY=1"

rem Java is taken from JAVA_HOME or PATH, never from the current folder.
set "NL2SQL_JAVA="
for %%j in (java.exe) do set "NL2SQL_JAVA=%%~$PATH:j"
if defined JAVA_HOME set "NL2SQL_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%NL2SQL_JAVA%" goto run
echo Java was not found; install version 17 or later, and put it on PATH or in JAVA_HOME.>&2
exit /b 2

:run
set "NL2SQL_JARS=%~dp0..\lib\*;%~dp0..\drivers\*"
if defined NL2SQL_CLASSPATH set "NL2SQL_JARS=%NL2SQL_JARS%;%NL2SQL_CLASSPATH%"
"%NL2SQL_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED %NL2SQL_JAVA_OPTS% -cp "%NL2SQL_JARS%" dev.nl2sql.cli.Main %*
exit /b %ERRORLEVEL%
