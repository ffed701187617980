#pragma once

#include <memory>
#include <string_view>

namespace surefoot::viewer {

/// Short synthesised sounds for events. Without an audio device it is silent.
class Sounds {
 public:
  Sounds();
  ~Sounds();

  /// An event of a name that it doesn't know gets a plain blip.
  void play(std::string_view event);

 private:
  struct Mixer;
  std::unique_ptr<Mixer> mixer_;
};

}  // namespace surefoot::viewer
