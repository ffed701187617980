
      # The engine, and surefoot's imported copy of the game. Only changed files are imported again.
      - uses: actions/cache@v4
        with:
          path: /opt/godot
          key: godot-@version@-${{ github.sha }}
          restore-keys: godot-@version@-

      # Goldens hold for one version of the engine. Change it here when you change it at home.
      - name: Fetch Godot
        env:
          VERSION: "@version@"
        run: |
          name=Godot_v$VERSION-stable_linux.x86_64
          apt-get install -y -qq --no-install-recommends curl libfontconfig1 unzip
          if [[ ! -x /opt/godot/$name ]]; then
            curl -fsSL -o /tmp/godot.zip "https://github.com/godotengine/godot/releases/download/$VERSION-stable/$name.zip"
            unzip -q /tmp/godot.zip -d /opt/godot
          fi
          printf 'GODOT=%s\nSUREFOOT_CACHE=/opt/godot/cache\n' "/opt/godot/$name" >> "$GITHUB_ENV"

