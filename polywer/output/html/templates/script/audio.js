// Plays the local file from just before a fault or a passage. Nothing is read until then.
const LEAD = 1.5; // seconds
// Without times, the place is estimated from the text, so it starts earlier.
const ESTIMATE_LEAD = 5;
const player = $("player");

function startTime(passage, fault, duration) {
  const [, offset, length] = passage.audio;
  const time = fault?.time ?? passage.time;
  // A clip that was cut from a recording may carry the recording's times.
  if (time !== null && time < duration) return time - LEAD;
  const share = (offset + (fault ? fault.spans[REFERENCE][0] : 0)) / (length || 1);
  return Number.isFinite(duration) ? share * duration - ESTIMATE_LEAD : 0;
}

function play(passage, fault) {
  if (!passage.audio) return;
  const link = data.audio[passage.audio[0]];
  const start = () => {
    player.currentTime = Math.max(startTime(passage, fault, player.duration), 0);
    // It is refused if another file is chosen meanwhile. A file that fails raises onerror.
    player.play().catch(() => {});
  };
  player.onerror = () => {
    player.hidden = true;
    $("audio-problem").textContent = `${link} cannot be played. Keep the audio where it was, relative to this report.`;
  };
  $("audio-problem").textContent = "";
  player.hidden = false;
  if (player.getAttribute("src") === link && player.readyState) return start();
  player.onloadedmetadata = start;
  player.src = link;
}

const isPlaying = () => player !== null && !player.paused;
