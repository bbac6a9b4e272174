# The participant's interface in German. The keys are those of en.yaml.

# Consent and the device check
consent_title: Bevor Sie beginnen
agree: Ich möchte teilnehmen
decline: Ich möchte nicht teilnehmen
window_too_small: Dieses Fenster ist zu klein für die Studie. Bitte vergrößern Sie es oder halten Sie Ihr Gerät quer.
window_magnified: "Die Studie passt in dieser Größe nicht ins Fenster. Bitte vergrößern Sie es oder verkleinern Sie die Ansicht: Strg (am Mac ⌘) halten und die Minustaste drücken."
screen_too_small: Dieser Bildschirm ist zu klein für die Studie. Bitte öffnen Sie den Link auf einem Computer oder Tablet.
browser_incapable: Die Studie braucht einen aktuellen Browser, in dem JavaScript eingeschaltet ist.
clips_unplayable: Dieser Browser kann Video oder Ton der Studie nicht abspielen. Bitte öffnen Sie den Link in einem aktuellen Chrome, Edge, Firefox oder Safari.
no_other_device: Ich kann kein anderes Gerät verwenden
device_title: Die Studie braucht mehr Platz
device_kept: Ihr Fortschritt bleibt erhalten, und es geht weiter, sobald die Studie ins Fenster passt.

# A browser that several people use
begun_here_title: Haben Sie diese Studie schon begonnen?
begun_here_text: In diesem Browser hat schon jemand mit ihr begonnen, zur angegebenen Zeit. Falls Sie das waren, können Sie fortfahren, Ihren Code noch einmal sehen oder Ihre Teilnahme widerrufen. Falls Sie neu sind, bleiben die früheren Antworten, wie sie sind.
same_person: Das war ich, fortfahren
run_ended: beendet
run_unfinished: nicht beendet
new_person: Ich nehme neu teil
handed_over_title: Diese Seite gehört zu einer früheren Teilnahme
handed_over_text: Inzwischen hat vielleicht jemand anderes diesen Browser für die Studie verwendet.
handed_over_leave: Zum Anfang der Studie
elsewhere_title: Die Studie ist in einem anderen Fenster weitergegangen
elsewhere_text: Dieser Schritt wurde dort schon erledigt, und es zählt, was Sie dort geantwortet haben.
elsewhere_continue: Hier fortfahren

# Around every step
loading: Die Studie wird geladen …
loading_slow: Das dauert länger als gewöhnlich. Bitte prüfen Sie Ihre Verbindung und laden Sie die Seite neu. Ihr Fortschritt bleibt erhalten. Falls das nicht hilft, schreiben Sie an {contact}.
step_failed: Dieser Schritt konnte nicht angezeigt werden. Bitte laden Sie die Seite neu. Ihr Fortschritt bleibt erhalten. Falls das nicht hilft, schreiben Sie an {contact}.
progress: Fortschritt
next: Weiter
mode_preview: Vorschau
mode_simulated: Simulierter Durchlauf
preview_skipped: Das war der letzte Schritt. Es folgen die übersprungenen Schritte und danach der Abschluss.

# Questions
optional: freiwillig
answer_required: Bitte beantworten Sie diese Frage.
answer_clear: Antwort löschen
scale_point: "{position} von {count}"
boxes_any: Kreuzen Sie alles an, was zutrifft.
boxes_exactly: Kreuzen Sie {least} an.
boxes_between: Kreuzen Sie {least} bis {most} an.
rows_lacking: Bitte beantworten Sie jede Zeile.
shares_left: "Noch zu verteilen: {left} von {total}"
shares_unspent: "Bitte verteilen Sie alle {total}. Noch übrig: {left}."
feedback_right: Das ist richtig.
feedback_wrong: "Nicht ganz. Die richtige Antwort:"
slider_hint: Klicken oder tippen Sie auf die Linie, um zu antworten.
slider_keys: Verwenden Sie die Pfeiltasten oder die Eingabetaste für die Mitte.
slider_untouched: Noch keine Antwort. Verwenden Sie die Pfeiltasten oder die Eingabetaste für die Mitte.
number_invalid: Bitte geben Sie eine Zahl ein.
number_not_whole: Bitte geben Sie eine ganze Zahl ein.
number_ambiguous: Das lässt sich auf zwei Arten lesen. Was meinen Sie?
number_between: "{number}, zwischen {low} und {high}"
number_too_low: Bitte geben Sie mindestens {min} ein.
number_too_high: Bitte geben Sie höchstens {max} ein.

# The comprehension check
quiz_check: Antworten prüfen
quiz_checking: Ihre Antworten werden geprüft …
quiz_wrong: "Noch nicht ganz. Falsche Antworten: {wrong}. Verbleibende Versuche: {left}. Sie können zuerst die Anleitung noch einmal lesen."
quiz_unchanged: Diese Antworten haben Sie gerade versucht. Bitte ändern Sie mindestens eine.
quiz_reread: Anleitung noch einmal lesen
quiz_return: Zurück zu den Fragen

# Trials
trial_count: "{number} von {count}"
trial_waiting: Die Szene beginnt, sobald Sie bereit sind.
trial_ready: Ihr Fortschritt wurde gespeichert. Die Szene beginnt, sobald Sie bereit sind.
trial_interrupted: Die Szene wurde unterbrochen und beginnt deshalb von vorn. Bitte lassen Sie diese Seite im Vordergrund.
trial_given_up: Die Szene wurde mehrmals unterbrochen, deshalb geht es jetzt weiter.
trial_cut: Die Szene wurde kurz vor ihrem Ende unterbrochen, deshalb geht es jetzt weiter.
trial_start: Szene zeigen
clip_play: Abspielen
clip_again: Noch einmal
clip_loading: Der Clip wird geladen…
clip_unreachable: Der Clip lässt sich gerade nicht laden. Bitte prüfen Sie Ihre Verbindung. Wir versuchen es weiter.
clip_stalled: Der Clip stockt. Er läuft gleich von selbst weiter.
clip_broken: Der Clip wurde unterbrochen, daher zählt dieser Durchlauf nicht. Bitte spielen Sie ihn noch einmal ab.
clip_failed: Der Clip ließ sich nicht abspielen. Bitte versuchen Sie es erneut, oder öffnen Sie den Link in einem anderen Browser. Hilft das nicht, schreiben Sie an {contact}.
clip_needed: Spielen Sie ihn bis zum Ende ab, um fortzufahren.
clip_needed_times: "Spielen Sie ihn {needed}-mal bis zum Ende ab, um fortzufahren. Bisher: {done}."
clip_left: "Verbleibende Durchläufe: {left}"
pace_wait: Lassen Sie sich Zeit. Gleich geht es weiter.
pace_limit: Sie haben {seconds} Sekunden Zeit.
tool_keys: Mit den Pfeiltasten bewegen oder mit der Eingabetaste benutzen.

# Cases and diagrams
case_guess: "Ihr Tipp:"
case_choose: Was wählen Sie?
case_expect: Was erwarten Sie?
case_keys: Klicken Sie auf eine Antwort, oder drücken Sie die linke oder rechte Pfeiltaste.
case_right: Ihre Vermutung war richtig.
case_wrong: Ihre Vermutung war falsch.
case_earlier: Voriger Fall
case_later: Späterer Fall
arrow_plus: "{cause} macht {effect} wahrscheinlicher."
arrow_minus: "{cause} macht {effect} weniger wahrscheinlich."

# Saving
saving: Ihre Antworten werden gespeichert …
saving_wait: Bitte lassen Sie diese Seite geöffnet. Es geht von selbst weiter, sobald alles gespeichert ist.
save_trouble: Der Server ist gerade nicht erreichbar. Ihre Antworten bleiben auf diesem Gerät, und wir versuchen es weiter. Falls das anhält, schreiben Sie an {contact}.
save_trouble_unstored: Der Server ist gerade nicht erreichbar. Bitte lassen Sie diese Seite geöffnet, wir versuchen es weiter. Falls das anhält, schreiben Sie an {contact}.
save_retry: Jetzt versuchen
save_refused: Eine Antwort konnte nicht gespeichert werden, deshalb erscheint dieser Schritt noch einmal. Falls sich das wiederholt, schreiben Sie an {contact}.
save_late: Diese Fragen waren schon in einem anderen Fenster beantwortet. Es zählen die ersten Antworten.

# Withdrawal
withdraw: Teilnahme widerrufen
withdraw_question: Teilnahme widerrufen?
withdraw_warning: Ihre Antworten werden gelöscht, und Sie können nicht neu beginnen. Wenn Sie nur eine Pause brauchen, schließen Sie die Seite und kommen Sie mit demselben Link zurück.
withdraw_warning_lab: Ihre Antworten werden gelöscht, und Sie können nicht neu beginnen. Wenn Sie nur eine Pause brauchen, lassen Sie diese Seite geöffnet.
withdraw_confirm: Widerrufen und Antworten löschen
withdraw_cancel: Weiter teilnehmen
withdrawing: Ihre Teilnahme wird widerrufen …
withdrawing_wait: Ihre Antworten sind von diesem Gerät entfernt. Bitte lassen Sie die Seite geöffnet, bis auch der Server seine Kopie gelöscht hat.

# Endings
code_label: Ihr Abschlusscode
code_label_other: Ihr Code
code_copy: Kopieren
code_copied: Kopiert
return_link: Zurück zu Prolific
return_link_other: Abschließen und zurückkehren
completed_title: Vielen Dank!
completed_text: Alle Ihre Antworten sind gespeichert.
no_consent_title: Sie möchten nicht teilnehmen
no_consent_text: Das ist in Ordnung, danke für Ihr Interesse. Sie können diese Seite schließen.
wrong_device_title: Dieses Gerät kann die Studie nicht anzeigen
wrong_device_text: Die Studie braucht einen größeren Bildschirm und einen aktuellen Browser. Danke für Ihr Interesse.
failed_comprehension_title: Die Studie endet hier
failed_comprehension_text: Einige Antworten zur Anleitung waren auch im letzten Versuch falsch, deshalb kann die Studie nicht weitergehen. Danke für Ihre Zeit. Bei Fragen schreiben Sie an {contact}.
failed_attention_title: Die Studie endet hier
failed_attention_text: Einige Fragen haben geprüft, ob die Anweisungen gelesen werden, und zu viele davon wurden verfehlt. Danke für Ihre Zeit. Bei Fragen schreiben Sie an {contact}.
screened_out_title: Die Studie endet hier
screened_out_text: Nach Ihren Antworten ist diese Studie nicht für Sie gedacht. Sie haben nichts falsch gemacht. Vielen Dank für Ihre Zeit.
withdrawn_title: Sie haben Ihre Teilnahme widerrufen
withdrawn_text: Ihre Antworten wurden gelöscht. Bei Fragen schreiben Sie an {contact}.
full_title: Die Studie ist voll
full_text: Im Moment sind alle Plätze vergeben. Danke für Ihr Interesse.
paused_title: Die Studie pausiert
paused_text: Zurzeit ist keine neue Teilnahme möglich. Bitte versuchen Sie es später mit demselben Link.
closed_title: Die Studie ist geschlossen
closed_text: Eine Teilnahme ist nicht möglich. Danke für Ihr Interesse.
already_took_part_title: Sie haben diese Studie schon begonnen
already_took_part_text: Jede Person kann einmal teilnehmen. Um fortzufahren oder Ihren Abschlusscode noch einmal zu sehen, öffnen Sie den Link, den Sie zuerst verwendet haben. Wenn Sie Hilfe brauchen, schreiben Sie an {contact}.
other_browser_title: Sie haben diese Studie in einem anderen Browser begonnen
other_browser_text: Jede Person kann einmal teilnehmen. Um fortzufahren oder Ihren Code noch einmal zu sehen, verwenden Sie bitte den Browser und das Gerät, mit denen Sie begonnen haben. Falls das nicht geht, schreiben Sie an {contact}.
related_study_title: Sie haben an einer verwandten Studie teilgenommen
related_study_text: Diese Studie richtet sich nur an Personen, die das nicht getan haben. Danke für Ihr Interesse.
bad_link_title: Dieser Link ist unvollständig
bad_link_text: Bitte gehen Sie dorthin zurück, wo Sie die Studie gefunden haben, und öffnen Sie sie von dort noch einmal.
not_found_title: Hier gibt es keine Studie
not_found_text: Bitte prüfen Sie, ob der Link vollständig ist.
error_title: Etwas ist schiefgegangen
error_text: Der Fehler liegt bei uns. Bitte laden Sie die Seite gleich noch einmal. Falls Sie schon begonnen hatten, bleibt Ihr Fortschritt erhalten.
