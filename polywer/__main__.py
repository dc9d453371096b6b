from polywer.cli import main

raise SystemExit(main())
