from cbow_core.cli import main

main()
