#include "viewer/window.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>
// vcpkg keeps the back ends beside imgui.h, and Debian in a folder.
#if !__has_include(<backends/imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#elif IMGUI_VERSION_NUM >= 18930
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "surefoot/core/error.hpp"
#include "viewer/display_scale.hpp"
#include "viewer/fonts/atlas.hpp"
#include "viewer/input/gamepads.hpp"
#include "viewer/theme.hpp"

namespace surefoot::viewer {
namespace {

/// Where there is no display, SDL falls back on drivers that draw to memory, and reports success.
bool is_unseen(std::string_view driver) {
  return driver == "offscreen" || driver == "dummy" || driver == "evdev";
}

/// Wayland's library prints an error of its own when it is tried where it can't work.
void skip_absent_wayland() {
#ifdef __linux__
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");  // SDL_VIDEODRIVER still overrides it.
  }
#endif
}

Time refresh_period(SDL_Window* window) {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
  return Time{1000 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60)};
}

/// Events carry only the low 32 bits of the clock.
Time time_of(Uint32 timestamp) {
  const Time now = Window::now();
  const Uint32 age = static_cast<Uint32>(now.count()) - timestamp;
  return now - Time{age};
}

/// Returns whether one was open.
bool close_menus() {
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
  ImGui::ClosePopupToLevel(0, true);
  return true;
}

void collect(Events& events, const SDL_Event& event) {
  if (event.type == SDL_QUIT) events.quit = events.closed = true;
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
  const bool down = event.type == SDL_KEYDOWN;
  // Releases always count, or a key that was held as typing began would stick.
  if (down && ImGui::GetIO().WantTextInput) return;
  const std::string key = SDL_GetScancodeName(event.key.keysym.scancode);
  if (down) events.strokes.push_back(key);
  if (event.key.repeat != 0) return;
  if (down && event.key.keysym.sym == SDLK_ESCAPE && !close_menus()) events.quit = true;
  events.keys.push_back({time_of(event.key.timestamp), key, down});
}

/// What the first display has left for a window with that frame, beside its task bars.
Size room_for_window(int frame_width, int frame_height) {
  SDL_Rect room{};
  if (SDL_GetDisplayUsableBounds(0, &room) != 0 || SDL_RectEmpty(&room) == SDL_TRUE) {
    return {INT_MAX, INT_MAX};
  }
  return {room.w - frame_width, room.h - frame_height};
}

/// A window's frame is known only once it is open. Returns the scale that then fits.
float fit_frame_to_display(SDL_Window* window, double scale) {
  int top = 0;
  int left = 0;
  int bottom = 0;
  int right = 0;
  SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);
  const WindowFit fit = fit_window(scale, room_for_window(left + right, top + bottom));
  SDL_SetWindowMinimumSize(window, fit.least.width, fit.least.height);
  Size size;
  SDL_GetWindowSize(window, &size.width, &size.height);
  if (size.width > fit.size.width || size.height > fit.size.height) {
    SDL_SetWindowSize(window, fit.size.width, fit.size.height);
    SDL_Rect room{};
    SDL_GetDisplayUsableBounds(0, &room);
    SDL_SetWindowPosition(window, room.x + (room.w - fit.size.width + left - right) / 2,
                          room.y + (room.h - fit.size.height + top - bottom) / 2);
  }
  return static_cast<float>(fit.scale);
}

/// The display's pixels for each of SDL's units.
float density_of(SDL_Window* window) {
  int points = 0;
  int pixels = 0;
  SDL_GetWindowSize(window, &points, nullptr);
  SDL_GL_GetDrawableSize(window, &pixels, nullptr);
  if (points <= 0 || pixels <= points) return 1;
  // Both widths are whole numbers, so their ratio wavers as the window is resized.
  return std::round(20 * static_cast<float>(pixels) / static_cast<float>(points)) / 20;
}

/// Dear ImGui works in the layout's units, each of which is `scale` of SDL's.
void scale_layout(ImGuiIO& io, float scale) {
  io.DisplaySize = {io.DisplaySize.x / scale, io.DisplaySize.y / scale};
  // The renderer multiplies the two and rounds down, which must not lose a row of pixels.
  const float a_little_more = scale * (1 + 4 * FLT_EPSILON);
  io.DisplayFramebufferScale = {io.DisplayFramebufferScale.x * a_little_more,
                                io.DisplayFramebufferScale.y * a_little_more};
}

/// The mouse as the events collected so far leave it. Dear ImGui would ask where it is now, and so
/// after a slow frame would put a click where the pointer went next.
class Pointer {
 public:
  void collect(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) move_to(event.motion.x, event.motion.y);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
      move_to(event.button.x, event.button.y);
      (event.type == SDL_MOUSEBUTTONDOWN ? held_ : released_) |= SDL_BUTTON(event.button.button);
    }
    const bool left = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE;
    if (left && held_ == 0) place_ = kNowhere;
  }

  /// A release shows a frame late, so that a drag reaches the place where it ended.
  void show_to(ImGuiIO& io, float scale) {
#if IMGUI_VERSION_NUM >= 18700
    // From 1.87 on, the back end queues its own view of the mouse, which would replace this one.
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    const auto* end = std::remove_if(queue.begin(), queue.end(), [](const ImGuiInputEvent& event) {
      return event.Type == ImGuiInputEventType_MousePos ||
             event.Type == ImGuiInputEventType_MouseButton;
    });
    queue.shrink(static_cast<int>(end - queue.begin()));
#endif
    io.MousePos = place_.x == kNowhere.x ? kNowhere : ImVec2{place_.x / scale, place_.y / scale};
    io.MouseDown[ImGuiMouseButton_Left] = (held_ & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (held_ & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (held_ & SDL_BUTTON_MMASK) != 0;
    held_ &= ~std::exchange(released_, 0);
  }

 private:
  static inline const ImVec2 kNowhere{-FLT_MAX, -FLT_MAX};

  void move_to(int x, int y) { place_ = {static_cast<float>(x), static_cast<float>(y)}; }

  ImVec2 place_ = kNowhere;
  Uint32 held_ = 0;
  Uint32 released_ = 0;
};

/// Dear ImGui looks at keys and the mouse once a frame, and answers up to two later. So after a
/// click or a typed key the other events wait, or a slow frame would miss a tap or take typing for
/// play.
int frames_to_settle(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return 3;
  if (!ImGui::GetIO().WantTextInput) return 0;
  if (event.type != SDL_KEYDOWN) return event.type == SDL_KEYUP ? 1 : 0;
  const SDL_Keycode key = event.key.keysym.sym;
  return key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE ? 3 : 1;
}

// Text input is on only for typing, since an input method would take held letters for text. It
// starts as SDL reads a click, so that no letter is lost before Dear ImGui has asked for it.
int start_text_input_on_click(void* /*unused*/, SDL_Event* event) {
  if (event->type == SDL_MOUSEBUTTONDOWN) SDL_StartTextInput();
  return 0;
}

void stop_unwanted_text_input() {
  const bool clicking = ImGui::IsAnyMouseDown() || SDL_HasEvent(SDL_MOUSEBUTTONDOWN) == SDL_TRUE;
  if (!clicking && !ImGui::GetIO().WantTextInput && SDL_IsTextInputActive() == SDL_TRUE) {
    SDL_StopTextInput();
  }
}

}  // namespace

bool Events::pressed(std::string_view key) const {
  return std::ranges::any_of(keys, [&](const KeyEvent& e) { return e.down && e.key == key; });
}

bool Events::repeated(std::string_view key) const { return std::ranges::count(strokes, key) > 0; }

/// Releases as much as the constructor came to acquire.
struct Window::State {
  SDL_Window* window = nullptr;
  SDL_GLContext gl = nullptr;
  ImGuiContext* imgui = nullptr;
  std::optional<Gamepads> gamepads{};
  std::optional<Atlas> atlas{};
  /// SDL's units for each of the layout's.
  float scale = 1;
  Pointer pointer{};
  Uint16 modifiers = KMOD_NONE;
  Time shown{};
  /// Frames to draw before events are collected again.
  int settling = 0;

  ~State() {
    gamepads.reset();
    if (imgui != nullptr) {
      if (ImGui::GetIO().BackendRendererUserData != nullptr) ImGui_ImplOpenGL3_Shutdown();
      ImGui_ImplSDL2_Shutdown();
      ImGui::DestroyContext(imgui);
    }
    if (gl != nullptr) SDL_GL_DeleteContext(gl);
    if (window != nullptr) SDL_DestroyWindow(window);
    SDL_Quit();
  }
};

Window::Window(const std::string& title, const std::string& remedy)
    : state_(std::make_unique<State>()) {
  const std::optional<double> chosen = chosen_scale();
  skip_absent_wayland();
  // From SDL 2.24 on, this makes its units on Windows follow each display, as on Wayland and macOS.
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_unseen(SDL_GetCurrentVideoDriver())) {
    throw Error("there is no display to open a window on. " + remedy);
  }
  const auto require = [&](bool succeeded) {
    if (succeeded) return;
    throw Error(fmt::format(
        "this display can't open a window with OpenGL 3.2 ({}); check its driver, which on Debian "
        "is in libgl1-mesa-dri. {}",
        SDL_GetError(), remedy));
  };

  // From 3.2 on, a draw list may hold more than 65,536 vertices, which a large level needs.
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const double scale = chosen ? *chosen : desktop_scale();
  const Size size = fit_window(scale, room_for_window(0, 0)).size;
  state_->window = SDL_CreateWindow(
      title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  require(state_->window != nullptr);
  state_->gl = SDL_GL_CreateContext(state_->window);
  require(state_->gl != nullptr);
  SDL_GL_SetSwapInterval(1);
  state_->scale = fit_frame_to_display(state_->window, scale);
  SDL_AddEventWatch(start_text_input_on_click, nullptr);
  state_->gamepads.emplace();

  state_->imgui = ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  apply_theme();
  state_->atlas.emplace();
  ImGui_ImplSDL2_InitForOpenGL(state_->window, state_->gl);
  require(ImGui_ImplOpenGL3_Init("#version 150"));

  // The first frame compiles shaders. Have that over before anyone starts a clock.
  begin_frame();
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32_BLACK);
  end_frame();
}

Window::~Window() = default;

void Window::set_title(const std::string& title) {
  SDL_SetWindowTitle(state_->window, title.c_str());
}

Events Window::wait_for_frame() {
  if (state_->settling > 0) return {};
  stop_unwanted_text_input();

  // SDL stamps an event when it collects it, and collects none while it waits for the display. So
  // spend half of each refresh listening. That also spares a processor where there is no vsync.
  const Time draw_at = state_->shown + refresh_period(state_->window) / 2;
  Events events;
  SDL_Event event;
  const auto wait_for_event = [&] {
    const Time left = std::max(draw_at - now(), Time{0});
    return SDL_WaitEventTimeout(&event, static_cast<int>(left.count())) != 0;
  };
  while (wait_for_event()) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    collect(events, event);
    state_->gamepads->collect(event, time_of(event.common.timestamp), events.keys);
    state_->pointer.collect(event);
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
      state_->modifiers = event.key.keysym.mod;
    state_->settling = frames_to_settle(event);
    if (state_->settling > 0) break;
  }
  return events;
}

Time Window::now() { return Time{SDL_GetTicks64()}; }

std::string Window::key_label(const std::string& key) {
  return SDL_GetKeyName(SDL_GetKeyFromScancode(SDL_GetScancodeFromName(key.c_str())));
}

void Window::begin_frame() {
  const bool has_texture = ImGui::GetIO().Fonts->TexID != ImTextureID{};
  if (state_->atlas->update(state_->scale * density_of(state_->window)) && has_texture) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  scale_layout(io, state_->scale);
  state_->pointer.show_to(io, state_->scale);
  io.KeyCtrl = (state_->modifiers & KMOD_CTRL) != 0;
  state_->settling = std::max(state_->settling - 1, 0);
  ImGui::NewFrame();
}

void Window::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(state_->window);
  state_->shown = now();
}

}  // namespace surefoot::viewer
