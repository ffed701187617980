
      # Install any other packages that the game needs before this step.
      - name: Build the game
        run: |
          cmake -S . -B /tmp/game -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_PREFIX_PATH=/opt/surefoot -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=/tmp/game/bin
          cmake --build /tmp/game --target @program@
          echo /tmp/game/bin >> "$GITHUB_PATH"

