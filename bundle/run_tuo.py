"""What `minmaxer-tuo.exe` runs."""

from minmaxer.cli.download import main_of_tuo

main_of_tuo()
