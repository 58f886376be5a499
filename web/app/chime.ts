let audio: AudioContext | undefined;

/** Browsers allow sound only once a click or a key has asked for it. */
export function allowSound(): void {
  audio ??= new AudioContext();
  audio.resume();
}

export function chime(): void {
  if (!audio) return;
  for (const [i, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + i * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
