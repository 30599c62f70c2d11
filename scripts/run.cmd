@echo off
rem Sets Roundkeeper up if need be, and starts it. Arguments go to roundkeeper.
if not defined PYTHON set PYTHON=py
"%PYTHON%" "%~dp0environment.py" || exit /b 1
"%~dp0..\.venv\Scripts\roundkeeper.exe" %*
