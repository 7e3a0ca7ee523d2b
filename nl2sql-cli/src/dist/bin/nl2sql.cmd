@echo off
rem Runs the packaged command line, from any folder.
setlocal DisableDelayedExpansion

set "OPT_OUT_TRACKING=true"
set "DJL_OFFLINE=true"
set "ORT_DISABLE_TELEMETRY=1"

rem Java is taken from JAVA_HOME or PATH, never from the current folder.
set "NL2SQL_JAVA="
for %%j in (java.exe) do set "NL2SQL_JAVA=%%~$PATH:j"
if not defined JAVA_HOME goto check
set "NL2SQL_JAVA=%JAVA_HOME:"=%\bin\java.exe"

:check
if exist "%NL2SQL_JAVA%" goto run
>&2 echo Java was not found; install version 17 or later, and put it on PATH or in JAVA_HOME.
exit /b 2

:run
rem The class path is no argument, where a backslash at its end would escape the closing quote.
call :find_jars
if not defined NL2SQL_CLASSPATH goto start
set "CLASSPATH=%CLASSPATH%;%NL2SQL_CLASSPATH:"=%"

:start
"%NL2SQL_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED %NL2SQL_JAVA_OPTS% dev.nl2sql.cli.Main %*
exit /b %ERRORLEVEL%

rem Only a subroutine is told this file's true folder if it was found on PATH by a name in quotes.
:find_jars
set "CLASSPATH=%~dp0..\lib\*;%~dp0..\drivers\*"
exit /b 0
