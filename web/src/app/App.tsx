import type { JSX } from "preact";
import { AnalysePanel } from "../analyse/AnalysePanel.tsx";
import { capitalised } from "../engine/phrases.ts";
import { ExplorePanel } from "../explore/ExplorePanel.tsx";
import { GameList } from "../files/GameList.tsx";
import { OpenDialog } from "../files/OpenDialog.tsx";
import { unsavedQuestion } from "../files/replace.ts";
import { SaveDialog } from "../files/SaveDialog.tsx";
import { StudyCard } from "../files/StudyCard.tsx";
import { UnsavedDialog } from "../files/UnsavedDialog.tsx";
import { MoveTree } from "../moves/MoveTree.tsx";
import { NotesCard } from "../moves/NotesCard.tsx";
import { NewGameDialog } from "../play/NewGameDialog.tsx";
import { PlayPanel } from "../play/PlayPanel.tsx";
import { PractisePanel } from "../practise/PractisePanel.tsx";
import { problem } from "../practise/problem.ts";
import { ReviewPanel } from "../review/ReviewPanel.tsx";
import { ReviewSummary } from "../review/ReviewSummary.tsx";
import { SetUpPanel } from "../setup/SetUpPanel.tsx";
import { ShareDialog } from "../share/ShareDialog.tsx";
import { current, draft, mode } from "../study/state.ts";
import { closeDialog, openDialog } from "../ui/dialogs.ts";
import { NoticeList } from "../ui/NoticeList.tsx";
import { BoardArea } from "./BoardArea.tsx";
import { Controls } from "./Controls.tsx";
import { Header } from "./Header.tsx";
import "./header.css";
import "./layout.css";
import { SettingsDialog } from "./SettingsDialog.tsx";

const PANELS = {
  play: PlayPanel,
  analyse: AnalysePanel,
  review: ReviewPanel,
  explore: ExplorePanel,
  practise: PractisePanel,
};

const DIALOGS = {
  new: NewGameDialog,
  open: OpenDialog,
  save: () => <SaveDialog onClose={closeDialog} />,
  share: ShareDialog,
  settings: SettingsDialog,
};

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main>
        <BoardArea />
        <Controls />
        <Panel />
        <Side />
      </main>
      <Dialogs />
      <NoticeList />
    </>
  );
}

function Panel(): JSX.Element {
  const Activity = PANELS[mode.value];
  const showsMoves = mode.value !== "practise" && !problem.value && !draft.value;
  return (
    <section class="card panel" aria-label={capitalised(mode.value)}>
      {draft.value ? <SetUpPanel shown={draft.value} /> : <Activity />}
      {showsMoves && <MoveTree showsScores={mode.value === "review"} />}
    </section>
  );
}

function Side(): JSX.Element {
  return (
    <div class="side">
      {mode.value === "analyse" && !draft.value && <NotesCard />}
      {mode.value === "review" && <ReviewSummary />}
      <StudyCard />
      {current.value.study.total > 1 && <GameList />}
    </div>
  );
}

function Dialogs(): JSX.Element {
  const Open = openDialog.value && DIALOGS[openDialog.value];
  return (
    <>
      {Open && <Open />}
      {unsavedQuestion.value && <UnsavedDialog answer={unsavedQuestion.value} />}
    </>
  );
}
