# Every word of the participant's interface. A study file can replace any of them under `texts`.
# A page's X_text is Markdown. The others take its emphasis, links and pictures.

# Consent and the device check
consent_title: Before you begin
agree: I agree to take part
decline: I do not want to take part
window_too_small: This window is too small for the study. Please make it larger, or turn your device on its side.
window_magnified: "The study does not fit at this size. Please make the window larger, or zoom out: hold Ctrl (⌘ on a Mac) and press the minus key."
screen_too_small: This screen is too small for the study. Please open the link on a computer or a tablet.
browser_incapable: The study needs an up-to-date browser with JavaScript switched on.
clips_unplayable: This browser cannot play the study's video or sound. Please open the link in an up-to-date Chrome, Edge, Firefox or Safari.
no_other_device: I cannot use another device
device_title: The study needs more room
device_kept: Your place is kept, and the study goes on as soon as it fits.

# A browser that several people use
begun_here_title: Have you begun this study before?
begun_here_text: Someone has already begun it in this browser, at the time shown. If that was you, you can carry on, see your code again or withdraw. If you are new, their answers stay as they are.
same_person: That was me, carry on
run_ended: finished
run_unfinished: not finished
new_person: I am a new participant
handed_over_title: This page belongs to an earlier participant
handed_over_text: Someone else may have used this browser for the study since.
handed_over_leave: Go to the start of the study
elsewhere_title: The study has gone on in another window
elsewhere_text: This step was already done there, and what you answered there counts.
elsewhere_continue: Carry on here

# Around every step
loading: Loading the study…
loading_slow: This is taking longer than it should. Please check your connection and reload the page. Your place is kept. If it does not help, write to {contact}.
step_failed: This step could not be shown. Please reload the page. Your place is kept. If it does not help, write to {contact}.
progress: Progress
next: Next
mode_preview: Preview
mode_simulated: Simulated run
preview_skipped: That was the last step. The steps that you jumped over come next, and then the ending.

# Questions
optional: optional
answer_required: Please answer this question.
answer_clear: Clear my answer
scale_point: "{position} of {count}"
boxes_any: Tick all that apply.
boxes_exactly: Tick {least}.
boxes_between: Tick {least} to {most}.
rows_lacking: Please answer every row.
shares_left: "Left to share out: {left} of {total}"
shares_unspent: "Please share out all {total}. Still left: {left}."
feedback_right: That is right.
feedback_wrong: "Not quite. The right answer:"
slider_hint: Click or tap on the line to answer.
slider_keys: Use the arrow keys, or press Enter for the middle.
slider_untouched: No answer yet. Use the arrow keys, or press Enter for the middle.
number_invalid: Please enter a number.
number_not_whole: Please enter a whole number.
number_ambiguous: This can be read in two ways. Which do you mean?
number_between: "{number}, between {low} and {high}"
number_too_low: Please enter {min} or more.
number_too_high: Please enter {max} or less.

# The comprehension check
quiz_check: Check my answers
quiz_checking: Checking your answers…
quiz_wrong: "Not quite. Wrong answers: {wrong}. Tries left: {left}. You can read the instructions again first."
quiz_unchanged: These are the answers that you just tried. Please change at least one.
quiz_reread: Read the instructions again
quiz_return: Back to the questions

# Trials
trial_count: "{number} of {count}"
trial_waiting: The scene starts when you are ready.
trial_ready: Your place was kept. The scene starts when you are ready.
trial_interrupted: The scene was interrupted, so it will start again. Please keep this page in view.
trial_given_up: The scene was interrupted several times, so we will move on.
trial_cut: The scene was interrupted near its end, so we will move on.
trial_start: Show the scene
tool_keys: Move it with the arrow keys, or press Enter to use it.

# Clips and time limits
clip_play: Play
clip_again: Play again
clip_loading: Loading the clip…
clip_unreachable: The clip cannot be loaded just now. Please check your connection. We keep trying.
clip_stalled: The clip has stalled. It goes on by itself in a moment.
clip_broken: The clip was interrupted, so that play does not count. Please play it again.
clip_failed: The clip could not be played. Please try again, or open the link in another browser. If it does not help, write to {contact}.
clip_needed: Play it to the end to go on.
clip_needed_times: "Play it to the end {needed} times to go on. So far: {done}."
clip_left: "Plays left: {left}"
pace_wait: Take your time. You can go on in a moment.
pace_limit: You have {seconds} seconds.

# Cases and diagrams
case_guess: "Your guess:"
case_choose: What do you choose?
case_expect: What do you expect?
case_keys: Click a button, or press the left or right arrow key.
case_right: Your guess was right.
case_wrong: Your guess was wrong.
case_earlier: Earlier case
case_later: Later case
arrow_plus: "{cause} makes {effect} more likely."
arrow_minus: "{cause} makes {effect} less likely."

# Saving
saving: Saving your answers…
saving_wait: Please keep this page open. It moves on by itself as soon as everything is saved.
save_trouble: We cannot reach the server just now. Your answers are kept on this device and we keep trying. If this lasts, write to {contact}.
save_trouble_unstored: We cannot reach the server just now. Please keep this page open while we keep trying. If this lasts, write to {contact}.
save_retry: Try now
save_refused: One answer could not be saved, so that step is shown again. If this repeats, write to {contact}.
save_late: Those questions had already been answered in another window, and the first answers count.

# Withdrawal
withdraw: Withdraw
withdraw_question: Withdraw from the study?
withdraw_warning: Your answers will be erased, and you cannot start again. If you only want a break, close the page and come back with the same link.
withdraw_warning_lab: Your answers will be erased, and you cannot start again. If you only want a break, leave this page open.
withdraw_confirm: Withdraw and erase my answers
withdraw_cancel: Stay in the study
withdrawing: Withdrawing…
withdrawing_wait: Your answers are gone from this device. Please keep this page open until the server has erased its copy too.

# Endings
code_label: Your completion code
code_label_other: Your code
code_copy: Copy
code_copied: Copied
return_link: Return to Prolific
return_link_other: Finish and go back
completed_title: Thank you!
completed_text: All your answers are saved.
no_consent_title: You have chosen not to take part
no_consent_text: That is fine, and thank you for considering it. You can close this page.
wrong_device_title: This device cannot show the study
wrong_device_text: The study needs a larger screen and an up-to-date browser. Thank you for your interest.
failed_comprehension_title: The study ends here
failed_comprehension_text: Some answers about the instructions were still wrong after the last try, so the study cannot go on. Thank you for your time. If you have a question, write to {contact}.
failed_attention_title: The study ends here
failed_attention_text: Some questions checked whether the instructions were being read, and too many of them were missed. Thank you for your time. If you have a question, write to {contact}.
screened_out_title: The study ends here
screened_out_text: Going by your answers, this study is not meant for you. You have done nothing wrong. Thank you for your time.
withdrawn_title: You have withdrawn
withdrawn_text: Your answers have been erased. If you have a question, write to {contact}.
full_title: The study is full
full_text: All places are taken at the moment. Thank you for your interest.
paused_title: The study is paused
paused_text: It is not taking new participants just now. Please try the same link again later.
closed_title: The study is closed
closed_text: It is not taking participants. Thank you for your interest.
already_took_part_title: You have already started this study
already_took_part_text: Each person can take part once. To carry on, or to see your completion code again, open the link that you first used. If you need help, write to {contact}.
other_browser_title: You began this study in another browser
other_browser_text: Each person can take part once. To carry on, or to see your code again, please use the browser and the device on which you began. If you cannot, write to {contact}.
related_study_title: You have taken part in a related study
related_study_text: This study is only for people who have not. Thank you for your interest.
bad_link_title: This link is incomplete
bad_link_text: Please go back to where you found the study, and open it from there again.
not_found_title: There is no study here
not_found_text: Please check that the link is complete.
error_title: Something went wrong
error_text: The fault is on our side. Please reload the page in a moment. If you had begun, your place is kept.
