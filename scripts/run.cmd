@rem Sets up what is missing, then runs gamemaster with these arguments.
@"%~dp0bootstrap\start.cmd" run %*
