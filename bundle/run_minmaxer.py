"""What `minmaxer.exe` runs."""

from minmaxer.cli.download import main

main()
