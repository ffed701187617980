#include "viewer/play/sounds.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <numbers>
#include <random>
#include <span>
#include <vector>

namespace surefoot::viewer {
namespace {

constexpr int kSampleRate = 44100;
/// A sound fades in over this long, or it would start with a click.
constexpr double kAttackSeconds = 0.003;
constexpr std::size_t kMostVoices = 8;

/// A tone that slides between two pitches as it fades, mixed with a share of noise.
struct Chirp {
  std::string_view event;
  double from_hertz;
  double to_hertz;
  double seconds;
  double noise;
  double volume;
};

constexpr Chirp kBlip{"", 660, 660, 0.05, 0, 0.1};
constexpr auto kChirps = std::to_array<Chirp>({
    {"jump", 260, 620, 0.13, 0, 0.22},
    {"air_jump", 420, 900, 0.13, 0, 0.2},
    {"wall_jump", 330, 740, 0.12, 0.2, 0.22},
    {"land", 130, 55, 0.09, 0.35, 0.3},
    {"footstep", 170, 110, 0.035, 0.6, 0.1},
    {"climb", 380, 330, 0.04, 0.3, 0.1},
    {"attack", 1100, 300, 0.11, 0.7, 0.18},
    {"hurt", 340, 130, 0.2, 0.3, 0.3},
    {"death", 380, 45, 0.55, 0.2, 0.32},
    {"finish", 520, 1560, 0.45, 0, 0.22},
});

struct Voice {
  const Chirp* chirp;
  double seconds = 0;
  double phase = 0;

  [[nodiscard]] bool over() const { return seconds >= chirp->seconds; }

  double next_sample(double noise) {
    if (over()) return 0;
    const double part = seconds / chirp->seconds;
    const double loudness = std::min(seconds / kAttackSeconds, 1.0) * (1 - part) * (1 - part);
    seconds += 1.0 / kSampleRate;
    phase +=
        2 * std::numbers::pi * std::lerp(chirp->from_hertz, chirp->to_hertz, part) / kSampleRate;
    return chirp->volume * loudness * std::lerp(std::sin(phase), noise, chirp->noise);
  }
};

/// ALSA prints a page of errors where there is no sound card.
void skip_absent_alsa() {
#ifdef __linux__
  std::error_code absent;
  if (!std::filesystem::exists("/dev/snd", absent)) {
    SDL_SetHint(SDL_HINT_AUDIODRIVER, "pulseaudio");  // SDL_AUDIODRIVER still overrides it.
  }
#endif
}

}  // namespace

struct Sounds::Mixer {
  SDL_AudioDeviceID device = 0;
  /// Guarded by the device's lock.
  std::vector<Voice> voices;
  std::minstd_rand random;

  static void fill(void* self, Uint8* bytes, int size) {
    auto& mixer = *static_cast<Mixer*>(self);
    std::uniform_real_distribution<double> noise(-1, 1);
    for (float& sample : std::span(reinterpret_cast<float*>(bytes), size / sizeof(float))) {
      double sum = 0;
      for (Voice& voice : mixer.voices) sum += voice.next_sample(noise(mixer.random));
      sample = static_cast<float>(std::clamp(sum, -1.0, 1.0));
    }
    std::erase_if(mixer.voices, [](const Voice& voice) { return voice.over(); });
  }
};

Sounds::Sounds() {
  skip_absent_alsa();
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  mixer_ = std::make_unique<Mixer>();
  SDL_AudioSpec format{};
  format.freq = kSampleRate;
  format.format = AUDIO_F32SYS;
  format.channels = 1;
  format.samples = 512;
  format.callback = Mixer::fill;
  format.userdata = mixer_.get();
  mixer_->device = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  if (mixer_->device != 0) SDL_PauseAudioDevice(mixer_->device, 0);
}

Sounds::~Sounds() {
  if (!mixer_) return;
  if (mixer_->device != 0) SDL_CloseAudioDevice(mixer_->device);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Sounds::play(std::string_view event) {
  if (!mixer_ || mixer_->device == 0) return;
  const auto* const chirp = std::ranges::find(kChirps, event, &Chirp::event);
  SDL_LockAudioDevice(mixer_->device);
  if (mixer_->voices.size() < kMostVoices) {
    mixer_->voices.push_back({chirp != kChirps.end() ? chirp : &kBlip});
  }
  SDL_UnlockAudioDevice(mixer_->device);
}

}  // namespace surefoot::viewer
