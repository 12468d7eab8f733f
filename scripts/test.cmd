@rem Sets up what is missing, then runs pytest with these arguments.
@"%~dp0bootstrap\start.cmd" test %*
