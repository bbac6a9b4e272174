/** The shapes that the server, the runner and the paradigms share. Nothing here runs. */

/**
 * @typedef {Record<string, string>} Words
 * @typedef {Record<string, any>} Data
 *
 * @typedef {object} Content
 * @property {string} title
 * @property {string} html Rendered and made safe by the server.
 * @property {Data | null} [scene]
 * @property {Words} [words] Replaces the plan's words.
 *
 * @typedef {object} Clip
 * @property {string} url
 * @property {string} type
 * @property {number} size
 * @property {string} description
 * @property {number} plays
 * @property {number | null} most_plays
 * @property {boolean} autoplay
 *
 * @typedef {object} Planned
 * @property {string} type
 * @property {Question[]} [questions]
 * @property {{clip: Clip | null, min_ms: number | null, max_ms: number | null, move_on: boolean}} [pace]
 * @property {number[]} [after] The steps whose answers the server needs before it can say what this one shows.
 * @property {Record<string, number>} [quotes] The step that each quoted answer is from.
 * @property {Feedback} [feedback]
 *
 * @typedef {{answers: Data, verdicts: Record<string, {right: boolean, solution: string[], html: string}>}} Feedback
 * @typedef {{quotes?: Words, skipped?: Record<string, string[]>, feedback?: Record<string, Feedback>}} Decided
 * @typedef {Content & Planned} Step
 * @typedef {{texts: Words, words: Words, art: Words, steps: Step[]}} Plan
 * @typedef {{name: string, title: string, html: string, code: string | null, code_label: string, return_url: string | null}} Ending
 * @typedef {{load: number, seq: number, at_ms: number}} EventName
 * @typedef {EventName & {kind: string, step: number | null, data: Data}} RunEvent
 *
 * @typedef {object} State
 * @property {string} answered For each step: 0, 1 once it is done, or - if a branch has skipped it.
 * @property {Decided} [decided]
 * @property {Record<string, number>} tries
 * @property {number | null} wrong
 * @property {Ending | null} ending
 * @property {boolean} [late] In the reply to answers that were not the first to their questions.
 *
 * @typedef {object} Boot
 * @property {string} run
 * @property {string} events_url
 * @property {string | null} paradigm_url
 * @property {Plan} plan
 * @property {State} state
 * @property {number} [start] The step at which a preview begins.
 * @property {import("./device.js").Device} [device]
 * @property {import("./seat.js").Seat | null} [seat]
 * @property {RunEvent[]} [replay]
 */

/**
 * What a paradigm's module gives back from `load(art, texts)`.
 *
 * @typedef {object} Paradigm
 * @property {(scene: any, words: Words) => Element} still
 * @property {(trial: any, words: Words) => TrialView} [trial] Draws a trial as it is before it starts.
 * @property {(values: Record<string, boolean | null>, setting: any) => Element} [case] Draws one of its cases.
 * @property {import("./drawing.js").Art} [art] Its drawings, for the nodes of a diagram.
 *
 * @typedef {object} TrialView
 * @property {Element} element
 * @property {Data} [unseen] The response of a timed trial that never reached its outcome. Untimed trials have none.
 * @property {boolean} [movesOn] Whether the next step follows `play` at once, without a press of Next.
 * @property {(stage: TrialStage) => Promise<void>} play
 * @property {(stage: TrialStage, recorded: Data) => Promise<void>} replay
 *
 * @typedef {object} TrialStage
 * @property {(schedule: import("./clock.js").Schedule) => Promise<void>} run Plays cues on the frame clock.
 * @property {(response: Data, shownMs: number | null) => void} outcome Call in the frame that shows the outcome.
 * @property {() => Promise<void>} proceed For a view that `movesOn`: unlocks Next, and waits for it.
 * @property {(text: string) => void} announce Tells a screen reader.
 * @property {(text: string, aside?: string) => void} hint Says what to do now, beside the Next button.
 * @property {(handlers: Record<string, (event: KeyboardEvent) => void>) => void} keys Handles these keys, and no
 *   longer any earlier ones, while the trial lasts.
 */

/**
 * What a step's module is given.
 *
 * @typedef {object} Display
 * @property {Words} texts
 * @property {Words} words
 * @property {Paradigm} paradigm
 * @property {Record<string, QuestionModule>} questionModules By question type.
 * @property {import("./clips/library.js").Clips | null} clips
 * @property {(sheet: HTMLElement) => void} show
 * @property {AbortSignal} signal Aborted when the step is taken off the page.
 *
 * @typedef {"press" | "itself" | "resumed"} Arrival Whether a step follows a press of Next, a step that ended
 *   without one, or a page load or a wait.
 *
 * @typedef {object} Turn
 * @property {import("./run.js").Run} run
 * @property {number} index
 * @property {Arrival} arrival
 * @property {(name: string, value: unknown) => void} keep Notes something for a reload, until the step is done.
 * @property {(name: string) => any} kept Null if nothing is.
 * @property {(data: Data) => void} answer
 *
 * @typedef {object} StepModule
 * @property {(step: any, display: Display, turn: Turn) => Promise<Arrival>} play Resolves when the step is over.
 * @property {(step: any, display: Display, recorded: Data) => Promise<void> | void} replay
 * @property {boolean} [marked] Whether only the server can say that the step is done.
 */

/**
 * @typedef {{id: string, type: string, html: string, required: boolean, if?: Record<string, Demand>}} Question
 * @typedef {{among?: string[], at_least?: number, at_most?: number, answered?: boolean}} Demand Of an answer above.
 *
 * @typedef {object} QuestionModule
 * @property {(question: any, id: string, texts: Words) => Input} input `id` is that of the element that words it.
 *
 * @typedef {object} Input
 * @property {HTMLElement} element
 * @property {() => unknown} read The answer; undefined while there is none.
 * @property {(value: any) => void} write
 * @property {() => unknown} [draft] What `write` needs to restore it, if `read` is not enough.
 * @property {() => void} [clear] Takes the answer back, where a person has no other way to.
 * @property {() => string | null} [problem] Why what was entered cannot be accepted.
 * @property {() => string | null} [lack] What a required answer still lacks, if it has several parts.
 */

export {};
